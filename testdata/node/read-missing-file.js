const fs = require('fs');
try { fs.readFileSync('missing.txt'); } catch (error) { console.log(error.message); }
fs.readFile('missing.txt', (error, data) => {
  console.log(error.code, error.syscall, data);
  require('fs/promises').readFile('/missing.txt').catch((error) => console.log(error.code));
});
try { fs.readFile(__filename); } catch (error) { console.log(error.code); }
