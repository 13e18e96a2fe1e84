window.greet = (name) => `Hello, ${name}`;
