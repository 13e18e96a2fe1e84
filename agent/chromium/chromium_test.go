package chromium_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"miniagent/agent"
	"miniagent/agent/chromium"
	"miniagent/agent/fixture"
	"miniagent/agent/report"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

func launch(t *testing.T) *chromium.Browser {
	browser, err := chromium.Launch(t.Context(), "")
	fixture.Have(t, err)
	t.Cleanup(browser.Close)
	return browser
}

func prepare(t *testing.T, page string, steps ...string) *agent.Plan {
	t.Helper()
	plan, err := agent.Prepare(page, agent.Options{Steps: steps})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestMeasuresThrashing(t *testing.T) {
	plan := prepare(t, "demo:layout-thrashing")
	m, err := launch(t).Measure(t.Context(), chromium.Visit{Site: plan.Site, Steps: plan.Steps}, 1, func() {})
	if err != nil {
		t.Fatal(err)
	}
	if m.ForcedLayouts != 599 || m.InteractionCount != 3 || m.INP == nil || len(m.Errors) > 0 {
		t.Errorf("want 599 forced layouts in three interactions, got %+v", m)
	}
}

// TestHTMLReportWorks opens the report of a page that tries to inject markup into it.
func TestHTMLReportWorks(t *testing.T) {
	var recording report.Recording
	var session *agent.Session
	session = prepare(t, fixture.Path("agent", "report", "testdata", "page.html"), "click #fit").Start(agent.Hooks{
		Sinks: []timeline.Sink{&recording},
		OnPaint: func(list *display.List) {
			recording.AddPicture(report.Picture{Time: session.Loop.Clock.Now(), Width: 800, Height: 600, List: list})
		},
	})
	var page bytes.Buffer
	result, err := session.Run(t.Context())
	if err == nil {
		err = recording.WriteHTML(&page, result)
	}
	page.WriteString(`<script>addEventListener('load', () => requestAnimationFrame(() => requestAnimationFrame(() => {
		const chart = document.querySelector('canvas');
		const colours = new Set(new Uint32Array(chart.getContext('2d').getImageData(0, 0, chart.width, chart.height).data.buffer));
		console.log('chart', colours.size > 4);
		console.log('filmstrip', document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0));
		console.log('findings', /Layout thrashing[^]*row.style.width/.test(document.body.innerText));
		console.log('text', !window.injected && document.body.textContent.includes('<img src=x'));
		console.log('offline', performance.getEntriesByType('resource').length === 0);
		console.log('done');
	})))</script>`)
	file := filepath.Join(t.TempDir(), "report.html")
	if err == nil {
		err = os.WriteFile(file, page.Bytes(), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	seen, err := launch(t).Observe(t.Context(), chromium.Visit{Site: prepare(t, file).Site, Until: "done"})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"chart true", "filmstrip true", "findings true", "text true", "offline true", "done"}; !slices.Equal(seen.Console, want) || len(seen.Errors) > 0 {
		t.Errorf("the report gives %q, with the errors %q", seen.Console, seen.Errors)
	}
}
