'use strict';

return { URL, URLSearchParams, fileURLToPath: native.pathOf };
