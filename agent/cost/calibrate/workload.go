package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"miniagent/agent/fixture"
	"miniagent/agent/steps"
)

// The sets of workloads.
const (
	// fitSet decides the weights.
	fitSet = "fit"
	// holdoutSet only measures their error.
	holdoutSet = "holdout"
	// referenceSet was also recorded on the reference device, so it tells how much
	// faster the recording machine is.
	referenceSet = "cases"
)

// A workload is a page and the input that makes it work.
type workload struct {
	name  string // such as fit/script/sieve
	url   string
	steps []steps.Step
	// referenceINP is what the reference device recorded, for the referenceSet.
	referenceINP float64
}

func (w workload) set() string {
	set, _, _ := strings.Cut(w.name, "/")
	return set
}

// family is the name of the page that has the workload.
func (w workload) family() string { return w.name[:strings.LastIndexByte(w.name, '/')] }

var declaration = regexp.MustCompile(`(?m)^workload\('([\w-]+)'`)

// workloads lists those whose names match. origin serves testdata.
func workloads(origin string, match *regexp.Regexp) (found []workload, err error) {
	add := func(w workload) {
		if match.MatchString(w.name) {
			found = append(found, w)
		}
	}
	click, err := steps.ParseStep("calibration", "click #go")
	if err != nil {
		return nil, err
	}
	for _, set := range []string{fitSet, holdoutSet} {
		files, _ := filepath.Glob(fixture.Path("testdata", "calibration", set, "*.html")) // the pattern is well formed
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			page := set + "/" + strings.TrimSuffix(filepath.Base(file), ".html")
			for _, m := range declaration.FindAllStringSubmatch(string(text), -1) {
				add(workload{name: page + "/" + m[1], url: origin + "/calibration/" + page + ".html?" + m[1], steps: []steps.Step{click}})
			}
		}
	}
	cases, err := fixture.Cases("inp/*")
	if err != nil {
		return nil, err
	}
	for _, c := range cases {
		kind, name, _ := strings.Cut(c.Name, "-")
		if kind == "sched" {
			continue // these wait for the clock, so take as long on any machine
		}
		recorded, err := c.Recorded()
		if err != nil {
			return nil, err
		}
		script, err := steps.ReadFile(c.Steps)
		if err != nil {
			return nil, err
		}
		add(workload{referenceSet + "/" + kind + "/" + name, origin + "/cases/inp/" + c.Name + ".html", script.Steps, recorded.INP})
	}
	return found, nil
}
