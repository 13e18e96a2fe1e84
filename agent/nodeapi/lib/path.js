'use strict';

const { join, dirname, basename, extname } = native;
const resolve = (...parts) => parts.reduce((path, part) => (part.startsWith('/') ? join(part) : join(path, part)), process.cwd());

return { join, resolve, dirname, basename, extname, sep: '/' };
