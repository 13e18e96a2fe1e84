package report_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"miniagent/agent"
	"miniagent/agent/fixture"
	"miniagent/agent/report"
	"miniagent/render/paint/display"
	"miniagent/scheduler/timeline"
)

type recordedRun struct {
	report.Recording
	result *report.Report
}

var recordOnce = sync.OnceValues(func() (*recordedRun, error) {
	plan, err := agent.Prepare("testdata/page.html", agent.Options{Steps: []string{"click #fit"}})
	if err != nil {
		return nil, err
	}
	run := new(recordedRun)
	var session *agent.Session
	session = plan.Start(agent.Hooks{Sinks: []timeline.Sink{run}, BestCase: true, OnPaint: func(list *display.List) {
		run.AddPicture(report.Picture{Time: session.Loop.Clock.Now(), Width: 800, Height: 600, List: list})
	}})
	run.result, err = session.Run(context.Background())
	return run, err
})

func recorded(t *testing.T) *recordedRun {
	t.Helper()
	run, err := recordOnce()
	if err == nil {
		err = run.result.Err(false)
	}
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// save writes one form of the run to a file, and returns its name.
func (run *recordedRun) save(t *testing.T, name string, write func(io.Writer, *report.Report) error) string {
	t.Helper()
	name = filepath.Join(t.TempDir(), name)
	var content bytes.Buffer
	if err := errors.Join(write(&content, run.result), os.WriteFile(name, content.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestSavedReportReopensWhole(t *testing.T) {
	want := recorded(t).result
	var saved bytes.Buffer
	if err := report.WriteJSON(&saved, want); err != nil {
		t.Fatal(err)
	}
	if got, err := report.Parse(saved.String()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("it reopens as %+v, %v; want %+v", got, err, want)
	}
}

func TestScreenshotShowsThePage(t *testing.T) {
	run := recorded(t)
	var content bytes.Buffer
	if err := run.WriteScreenshot(&content, run.result); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&content)
	if err != nil {
		t.Fatal(err)
	}
	if size := picture.Bounds().Size(); size.X != 800 || size.Y != 600 || picture.At(11, 12) == picture.At(700, 12) {
		t.Errorf("the picture is %v, or has no button", size)
	}
}

func TestDevToolsReadsTheTrace(t *testing.T) {
	t.Parallel()
	fixture.Need(t, "node")
	installed, err := fixture.Install("@paulirish/trace_engine@0.0.72")
	fixture.Have(t, err)
	run := recorded(t)
	node := exec.Command("node", "testdata/read_trace.mjs", installed, run.save(t, "trace.json", run.WriteTrace))
	node.Stderr = t.Output()
	output, err := node.Output()
	type findings struct {
		Generic                     bool
		Threads, Warnings, Measures []string
		Phases                      []report.Millis
		Screenshots                 int
	}
	var got findings
	if err := errors.Join(err, json.Unmarshal(output, &got)); err != nil {
		t.Fatal(err)
	}
	click := run.result.Slowest()
	want := findings{
		Threads: []string{"CrRendererMain", "DedicatedWorker thread"}, Measures: []string{"fit"},
		Warnings: []string{"FORCED_REFLOW", "LONG_INTERACTION", "LONG_TASK"}, Screenshots: max(got.Screenshots, 1),
		Phases: []report.Millis{click.InputDelay, click.ProcessingDuration, click.PresentationDelay},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("DevTools finds %+v, want %+v", got, want)
	}
}
