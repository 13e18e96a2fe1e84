package agent_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"miniagent/agent"
	"miniagent/agent/fixture"
	"miniagent/agent/report"
)

// site writes files, given as names and contents in turn, into a new folder.
func site(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		file := filepath.Join(dir, files[i])
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(files[i+1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func mustRun(t testing.TB, page string, steps ...string) *report.Report {
	t.Helper()
	result, err := agent.Run(t.Context(), page, agent.Options{Steps: steps})
	if err == nil {
		err = result.Err(false)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// complaints keeps what Assert tells a test.
type complaints struct {
	*testing.T
	text string
}

func (c *complaints) Errorf(format string, args ...any) { c.text += fmt.Sprintf(format, args...) }

func TestAssert(t *testing.T) {
	options := agent.Options{Steps: []string{"click #save"}}
	agent.Assert(t, "testdata/save.html", options, "inp=400")

	failed := &complaints{T: t}
	agent.Assert(failed, "testdata/save.html", options, "inp=200")
	if !strings.Contains(failed.text, "over its budget of 200 ms") || !strings.Contains(failed.text, "save.html:6") {
		t.Errorf("the failure does not name the budget and the line:\n%s", failed.text)
	}
}

func TestContextEndsAnEndlessPage(t *testing.T) {
	plan, err := agent.Prepare(site(t, "index.html", "<script>console.log(1);\nfor (;;);</script>"), agent.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	session := plan.Start(agent.Hooks{})
	session.Collector.OnMessage = func(report.Message) { cancel(errors.New("enough")) }
	result, err := session.Run(ctx)
	if err != nil || !result.Partial || result.Failure.Error() != "enough (index.html:2)" {
		t.Errorf("the run ends with %+v, %v", result.Failure, err)
	}
}

func TestInteractionNamesTheTaskThatDelayedIt(t *testing.T) {
	result := mustRun(t, site(t, "index.html", `<button id=a>a</button><button id=b onclick="this.remove()">b</button><script>
function sync() {
  for (const until = Date.now() + 300; Date.now() < until;);
}
a.onclick = () => setTimeout(sync, 20);
</script>`), "click #a", "+50ms click #b")
	i := result.Slowest()
	if i.Target != "#b" || i.InputDelay < 250 || i.InputDelay+i.ProcessingDuration+i.PresentationDelay != i.Duration {
		t.Errorf("the interaction is %+v", i)
	}
	if task := i.DelayedBy; task == nil || task.Source != "timer" || task.Costs[0].Function != "sync" || task.Costs[0].Line != 3 {
		t.Errorf("it was delayed by %+v", task)
	}
}

const rows = `<button>Fit</button><script>document.body.insertAdjacentHTML('beforeend', '<div>Row</div>'.repeat(300))</script>`

func TestThrashingIsTracedThroughASourceMap(t *testing.T) {
	built := api.Transform(`type Row = HTMLElement;
document.querySelector('button')!.onclick = () => {
  for (const row of document.querySelectorAll<Row>('div')) {
    const width: number = row.offsetWidth;
    row.style.width = width - 1 + 'px';
  }
};`, api.TransformOptions{Loader: api.LoaderTS, Sourcefile: "src/fit.ts", Sourcemap: api.SourceMapInline, MinifyWhitespace: true})
	result := mustRun(t, site(t, "index.html", rows+"<script src=bundle.js></script>", "bundle.js", string(built.Code)), "click button")
	at := result.ForcedLayouts.Sites[0]
	if !at.Thrashing || at.Count != 299 || at.Read.Place() != "src/fit.ts:4" || at.Write.Place() != "src/fit.ts:5" ||
		at.Read.Excerpt != "const width: number = row.offsetWidth;" {
		t.Errorf("the site is %+v", at)
	}
	if best := result.INP.BestCase; best == nil || *best > result.INP.Value/2 {
		t.Errorf("the best case of %v is %v", result.INP.Value, best)
	}
}

func TestThrashingIsTracedPastALibrary(t *testing.T) {
	_, err := fixture.Vendor()
	fixture.Have(t, err)
	server := fixture.Serve(site(t, "page.html", rows+"<script src=/vendor/jquery.js></script><script src=app.js></script>",
		"app.js", "$('button').on('click', () => $('div').each(function () {\nconst width = $(this).width();\n$(this).css('width', width - 1);\n}));"))
	defer server.Close()
	at := mustRun(t, server.URL+"/page.html", "click button").ForcedLayouts.Sites[0]
	if !at.Thrashing || at.Read.Place() != "app.js:2" || at.Write.Place() != "app.js:3" {
		t.Errorf("the site is %+v", at)
	}
}

func TestBatchedCodeGetsNoWarning(t *testing.T) {
	result := mustRun(t, site(t, "index.html", rows+`<script>onclick = () => {
  const all = [...document.querySelectorAll('div')], widths = all.map((row) => row.offsetWidth);
  all.forEach((row, i) => row.style.width = widths[i] - 1 + 'px');
  return document.body.offsetHeight;
}</script>`), "click button", "click button", "click button", "click button")
	if result.Thrashes() || result.INP.BestCase != nil {
		t.Errorf("it is said to thrash at %+v", result.ForcedLayouts.Sites)
	}
}

func TestPageThatNeverLoadsFails(t *testing.T) {
	result, err := agent.Run(t.Context(), site(t, "index.html", "<script src=slow.js?delay=1000 async></script><script>location.reload()</script>", "slow.js", ""), agent.Options{})
	if err != nil || !result.Partial || !strings.Contains(result.Failure.Message, "without finishing loading") {
		t.Errorf("the run ends with %+v, %v", result, err)
	}
}
