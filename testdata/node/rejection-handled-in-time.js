const rejected = Promise.reject(new Error('caught'));
Promise.resolve().then(() => process.nextTick(() => rejected.catch((error) => console.log(error.message))));
