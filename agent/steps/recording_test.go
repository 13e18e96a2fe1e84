package steps

import (
	"os"
	"strings"
	"testing"
)

func TestBadRecordingsAreNamed(t *testing.T) {
	steps := func(list string) string { return `{"title": "t", "steps": [` + list + `]}` }
	for text, want := range map[string]string{
		"{\n\"steps\": [,]}":       "flow.json:2: not a Recorder file",
		`{"name": "a package"}`:    `it has no "steps" list`,
		`[]`:                       "the whole file cannot be a JSON array",
		steps(`{"type": "dance"}`): `step 1: dance: unknown step type "dance"`,
		steps(`{"type": "click"}`): "has no selectors",
		steps(`{"type": "click", "selectors": ["#"]}`):                            "is not a valid selector",
		steps(`{"type": "click", "selectors": ["a"], "frame": [0]}`):              "in a frame or in another tab",
		steps(`{"type": "setViewport", "width": "wide"}`):                         "steps.width cannot be a JSON string",
		steps(`{"type": "navigate", "url": "next.html"}`):                         "is not an absolute URL",
		steps(`{"type": "waitForElement", "selectors": ["a"], "operator": "!="}`): `the operator "!="`,
	} {
		if _, err := Parse("flow.json", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s fails with %v, want %q", text, err, want)
		}
	}
}

func FuzzRecording(f *testing.F) {
	flow, err := os.ReadFile("testdata/flow.json")
	if err != nil {
		f.Fatal(err)
	}
	for line := range strings.Lines(string(flow)) {
		f.Add(`{"steps": [` + strings.TrimRight(line, ",\n") + `]}`)
	}
	f.Add(string(flow))
	f.Fuzz(func(t *testing.T, text string) {
		script, err := parseRecording("fuzz", text)
		if err != nil {
			return
		}
		for _, step := range script.Steps {
			if step.Verb == "" || step.Timeout < 0 || step.Length < 0 {
				t.Fatalf("%+v cannot be played", step)
			}
		}
		search(t, script)
	})
}
