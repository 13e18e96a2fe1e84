setTimeout(() => console.log('unrefed'), 10).unref();
setTimeout(() => console.log('refed again'), 60).unref().ref();
