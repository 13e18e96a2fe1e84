const { setTimeout: sleep } = require('node:timers/promises');
const controller = new AbortController();
sleep(1000, null, { signal: controller.signal }).catch((error) => console.log(error.name, error.code));
setImmediate(() => controller.abort());
sleep(1000, null, { signal: AbortSignal.timeout(40) }).catch((error) => console.log(error.cause.name));
AbortSignal.timeout(5000).onabort = () => console.log('never: the signal does not keep the process alive');
