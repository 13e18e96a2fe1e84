import fs, { readFile } from 'node:fs';
import { readFile as read } from 'node:fs/promises';
import * as path from 'path';
import { fileURLToPath } from 'url';
import { nextTick } from 'process';

console.log(fs.readFile === readFile, path.basename(fileURLToPath(import.meta.url)), typeof require, this);
console.log((await read(new URL('assets/greeting.txt', import.meta.url), 'utf8')).trim());
setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));
nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
