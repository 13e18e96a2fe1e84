importScripts('../demo.js');

onmessage = ({ data: chunks }) => {
  for (let done = 1; done <= chunks; done++) {
    busy(10);
    postMessage(done);
  }
};
