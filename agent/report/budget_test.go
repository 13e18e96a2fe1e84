package report

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

func TestParseBudget(t *testing.T) {
	got, err := ParseBudget(" INP = 200ms, long-tasks=0,inp=150")
	if want := (Budget{{"long-tasks", 0}, {"inp", 150}}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for _, text := range []string{"", "200", "lcp=1", "inp=", "inp=-1", "inp=NaN", "inp=Inf", "inp=2s", "long-tasks=1ms"} {
		if got, err := ParseBudget(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestStatus(t *testing.T) {
	for _, test := range []struct {
		name   string
		report Report
		want   Status
		says   string
	}{
		{"at the limit", Report{INP: &INP{Value: 200}}, Passed, "within its budget"},
		{"over", Report{INP: &INP{Value: 400, Low: 308, High: 520}}, OverBudget, "inp is 400 ms, over its budget of 200 ms"},
		{"close", Report{INP: &INP{Value: 192, Low: 148, High: 250}}, Passed, "band of 148–250 ms crosses that budget"},
		{"no interaction", Report{}, OverBudget, "there was no interaction"},
		{"cut short", Report{INP: &INP{Value: 8}, Partial: true}, PageFailed, "the run was cut short"},
		{"an error", Report{INP: &INP{Value: 8}, Errors: []PageError{{}}}, PageFailed, "within its budget"},
		{"a failed load", Report{INP: &INP{Value: 8}, LoadFailures: []LoadFailure{{}}}, PageFailed, "within its budget"},
	} {
		r := &test.report
		r.Judge(Budget{{"inp", 200}})
		if got, text := r.Status(false), r.explain(r.Budgets[0]); got != test.want || !strings.Contains(text, test.says) {
			t.Errorf("%s: status %d and %q, want %d and %q", test.name, got, text, test.want, test.says)
		}
	}
}

func TestBandLeavesOutBusyWaits(t *testing.T) {
	for _, test := range []struct{ value, exact, low, high Millis }{
		{400, 0, 200, 800}, {400, 300, 350, 500}, {400, 398, 392, 408}, {8, 0, 8, 16},
	} {
		if low, high := (Profile{ErrorFactor: 2}).band(test.value, test.exact); low != test.low || high != test.high {
			t.Errorf("%+v: the band is from %v to %v", test, low, high)
		}
	}
}

func TestNeutral(t *testing.T) {
	for text, want := range map[string]string{
		"café\t✓\r\n":       "café\t✓\n",
		"\x1b]0;title\a":    `\x1b]0;title\a`,
		"over\rwrite":       `over\rwrite`,
		"\u009b2J\u202eabc": `\u009b2J\u202eabc`,
		"\xff":              "\ufffd",
	} {
		if got := Neutral(text); got != want {
			t.Errorf("Neutral(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestJUnitKeepsPageTextAsText(t *testing.T) {
	const hostile = `]]></error><testcase name="x"/>&`
	var out strings.Builder
	if err := WriteJUnit(&out, []*Report{Failed("a.html", Profile{}, hostile+"\x00")}, false); err != nil {
		t.Fatal(err)
	}
	var read junitSuites
	if err := xml.Unmarshal([]byte(out.String()), &read); err != nil {
		t.Fatal(err)
	}
	if cases := read.Suites[0].Cases; len(cases) != 1 || cases[0].Error.Message != hostile+`\x00` {
		t.Errorf("it reads back as %+v", cases)
	}
}
