package report

import (
	"encoding/xml"
	"io"
	"strconv"
	"strings"
)

type junitTotals struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitTotals
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitTotals
	Time   string      `xml:"time,attr"`
	Cases  []junitCase `xml:"testcase"`
	Output string      `xml:"system-out"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// WriteJUnit writes a test suite for each page. It has a case for each budget,
// and one that the page ran without failing. Times are page time.
func WriteJUnit(w io.Writer, reports []*Report, allowErrors bool) error {
	all := junitSuites{Name: "miniagent"}
	for _, r := range reports {
		suite := r.junitSuite(allowErrors)
		all.Tests += suite.Tests
		all.Failures += suite.Failures
		all.Errors += suite.Errors
		all.Suites = append(all.Suites, suite)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

func (r *Report) junitSuite(allowErrors bool) junitSuite {
	var text strings.Builder
	Terminal{Out: &text}.Report(r)
	page := oneLine(r.Page)
	suite := junitSuite{Name: page, Time: strconv.FormatFloat(float64(r.Loop.Duration)/1000, 'f', 3, 64), Output: text.String()}

	runs := junitCase{Class: page, Name: "runs without failing"}
	if faults := r.faults(allowErrors); len(faults) > 0 {
		runs.Error = &junitProblem{oneLine(faults[0]), Neutral(strings.Join(faults, "\n"))}
		suite.Errors++
	}
	suite.Cases = append(suite.Cases, runs)
	for _, verdict := range r.Budgets {
		budget := junitCase{Class: page, Name: verdict.Metric + " budget"}
		if !verdict.Passed {
			budget.Failure = &junitProblem{r.explain(verdict), suite.Output}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, budget)
	}
	suite.Tests = len(suite.Cases)
	return suite
}
