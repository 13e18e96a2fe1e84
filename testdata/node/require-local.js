console.log(require('./assets/counter').next(), require('./assets/counter.js').next(), require.main === module, this === exports);
try { require('./assets/missing'); } catch (error) { console.log(error.code); }
