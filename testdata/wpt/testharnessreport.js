// Stands in for the file of this name in web-platform-tests: it hands the results to the Go test.
setup({output: false});
{
  const log = console.log;
  add_completion_callback((tests, harness) => log('wpt-results ' + JSON.stringify({
    failure: harness.status === harness.OK ? '' : harness.message || harness.format_status(),
    subtests: tests.map((test) => ({
      name: test.name,
      failure: test.status === test.PASS ? '' : test.message || test.format_status(),
    })),
  })));
}
