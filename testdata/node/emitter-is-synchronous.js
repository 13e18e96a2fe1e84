const EventEmitter = require('events');
class Door extends EventEmitter {
  constructor() {
    super();
    this.emit('open', 'too early');
    process.nextTick(() => this.emit('open', 'from a tick'));
  }
}
const door = new Door().on('open', console.log).once('open', () => console.log('once'));
door.emit('open', 'at once');
console.log('after emit');
