import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'timers/promises';
import counter from './assets/counter.js';

process.nextTick(() => console.log('tick'));
await null;
console.log('after await', counter.next());
await sleep(5);
process.nextTick(() => console.log('second tick'));
Promise.resolve().then(() => console.log('promise'));
console.log((await readFile(new URL('assets/greeting.txt', import.meta.url), 'utf8')).trim());
