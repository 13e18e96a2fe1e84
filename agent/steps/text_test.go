package steps

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"miniagent/agent/fixture"
	"miniagent/tasksources"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 200) }

type input = tasksources.InputEvent

func css(selector string) Target { return Target{{selector}} }

// meaning leaves out where and how a step was written.
func meaning(step Step) Step {
	step.Place, step.Spelling = "", ""
	return step
}

var textSteps = map[string]Step{
	"click #save":             {Verb: Click, Target: css("#save"), Input: input{Clicks: 1}},
	"  CLICK\tul > li.on ":    {Verb: Click, Target: css("ul > li.on"), Input: input{Clicks: 1}},
	"double click .row":       {Verb: Click, Target: css(".row"), Input: input{Clicks: 2}},
	"dblclick .row":           {Verb: Click, Target: css(".row"), Input: input{Clicks: 2}},
	"right-click .row":        {Verb: Click, Target: css(".row"), Input: input{Clicks: 1, Button: tasksources.RightButton}},
	"hover my-menu >>> a":     {Verb: Hover, Target: Target{{"my-menu", "a"}}},
	"expect text/Saved":       {Verb: Expect, Target: css("text/Saved")},
	"drag #a to #b":           {Verb: Drag, Target: css("#a"), Drop: css("#b")},
	"drag #a #b":              {Verb: Drag, Target: css("#a"), Drop: css("#b")},
	"drag ul li by 10, -20":   {Verb: Drag, Target: css("ul li"), Distance: Point{10, -20}},
	"type Hello, # world":     {Verb: Type, Text: "Hello, # world"},
	"press enter":             {Verb: Press, Input: input{Key: "Enter"}},
	"press Space":             {Verb: Press, Input: input{Key: " "}},
	"press Ctrl+A":            {Verb: Press, Input: input{Key: "a", Modifiers: tasksources.Control}},
	"press Meta+Shift+k":      {Verb: Press, Input: input{Key: "K", Modifiers: tasksources.Meta | tasksources.Shift}},
	"press Control++":         {Verb: Press, Input: input{Key: "+", Modifiers: tasksources.Control}},
	"scroll -300px":           {Verb: Scroll, Distance: Point{Y: -300}},
	"wait 1.5 s":              {Verb: Wait, Length: 1500 * time.Millisecond},
	"resize 320x480":          {Verb: Resize, Size: Size{320, 480}},
	"+50ms hide":              {Verb: Hide, Anchor: Previous, Offset: 50 * time.Millisecond},
	"@2 s show":               {Verb: Show, Anchor: Opening, Offset: 2 * time.Second},
	"down 10,20 button=right": {Verb: Raw, Input: input{Kind: tasksources.MouseDown, X: 10, Y: 20, Clicks: 1, Button: tasksources.RightButton}},
}

func TestParseStep(t *testing.T) {
	for line, want := range textSteps {
		if got, err := ParseStep("here", line); err != nil || !reflect.DeepEqual(meaning(got), want) {
			t.Errorf("%q is %+v, %v; want %+v", line, got, err, want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"clik #save":      `unknown step "clik"`,
		"click":           "needs a selector",
		"click #":         "is not a valid selector",
		"click xpath//a[": "is not a valid selector",
		"type":            "needs the text",
		"press Entre":     `unknown key "Entre"`,
		"press Hyper+a":   "is not Control, Alt, Meta or Shift",
		"wait 300":        "is not a length of time",
		"wait -1s":        "is not a length of time",
		"scroll down":     "needs a distance",
		"drag #a":         "drag SELECTOR to SELECTOR",
		"resize 0x100":    "out of range",
		"hide #menu":      "takes no argument",
		"+50ms":           "the step is missing",
	} {
		_, err := Parse("input.steps", "# first\n\n"+line)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "input.steps:3: "+line+": ") {
			t.Errorf("%q fails with %v, want its line and %q", line, err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "click #name\ntype Zoë\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for form, content := range map[string]string{
		"BOM":          "\ufeff" + text,
		"UTF-16":       utf16,
		"windows-1252": strings.ReplaceAll(text, "ë", "\xeb"),
		"CRLF":         strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(text, "\n", "\r"),
		"loose":        "\n  # a comment\n\tClick  #name \n\n\n  TYPE Zoë",
	} {
		name := filepath.Join(t.TempDir(), "my input.steps")
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		script, err := ReadFile(name)
		if err != nil || len(script.Steps) != 2 || !reflect.DeepEqual(script.Steps[0].Target, css("#name")) || script.Steps[1].Text != "Zoë" {
			t.Errorf("%s gives %+v, %v", form, script.Steps, err)
		}
	}
}

func TestSavedInputReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		event := input{
			Kind:      tasksources.InputKind(rapid.IntRange(0, len(rawVerbs)-1).Draw(t, "kind")),
			Modifiers: tasksources.Modifiers(rapid.IntRange(0, 15).Draw(t, "modifiers")),
			Time:      time.Duration(rapid.Int64Range(0, int64(time.Hour)).Draw(t, "time")),
		}
		pixels := rapid.Float64Range(-1e4, 1e4)
		switch {
		case event.Kind == tasksources.InsertText:
			event.Text = rapid.String().Draw(t, "text")
		case isKey(event.Kind):
			event.Key = rapid.OneOf(rapid.SampledFrom(namedKeys), rapid.StringN(1, 3, -1)).Draw(t, "key")
		default:
			event.X, event.Y = pixels.Draw(t, "x"), pixels.Draw(t, "y")
		}
		if isButton(event.Kind) {
			event.Button, event.Clicks = rapid.IntRange(0, 2).Draw(t, "button"), rapid.IntRange(0, 3).Draw(t, "clicks")
		} else if event.Kind == tasksources.Wheel {
			event.DeltaY = pixels.Draw(t, "delta")
		}
		want := InputAt(event)
		got, err := Parse("saved", Format([]Step{want}))
		if err != nil || len(got.Steps) != 1 || !reflect.DeepEqual(meaning(got.Steps[0]), meaning(want)) {
			t.Fatalf("%q reads back as %+v, %v", want.Spelling, got.Steps, err)
		}
	})
}

func FuzzText(f *testing.F) {
	for line := range textSteps {
		f.Add(line)
	}
	f.Add("click aria/Save[role=\"button\"]\nhover xpath///li[2]/a\nexpect pierce/.on\ninsert \"a\\n\" with=Alt")
	f.Add("drag \xdb to b")
	f.Fuzz(func(t *testing.T, text string) {
		script, err := parseText("fuzz", text)
		if err != nil {
			return
		}
		again, err := parseText("fuzz", Format(script.Steps))
		if err != nil || len(again.Steps) != len(script.Steps) {
			t.Fatalf("written out, the %d steps read back as %d, %v", len(script.Steps), len(again.Steps), err)
		}
		search(t, script)
	})
}
