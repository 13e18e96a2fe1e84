package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"miniagent/agent/chromium"
	"miniagent/agent/fixture"
	"miniagent/agent/network"
	"miniagent/agent/report"
	"miniagent/agent/steps"
)

// A duel gives the milliseconds that miniagent and Chromium take on a page.
type duel func(c fixture.Case, page string, observe func(chromium.Visit) (*chromium.Observation, error)) (ours, theirs float64, err error)

// eachCase holds a duel on each case, against a Chromium that is already running.
func (b *bench) eachCase(pattern string, hold duel) error {
	cases, err := fixture.Cases(pattern)
	if err != nil {
		return err
	}
	browser, err := chromium.Launch(b.ctx, "")
	if err != nil {
		return err
	}
	defer browser.Close()
	results := ratios{}
	for _, c := range cases {
		page, release, err := c.Open()
		if err != nil {
			return err
		}
		ours, theirs, err := hold(c, page, func(v chromium.Visit) (*chromium.Observation, error) { return b.observe(browser, page, v) })
		if release(); err != nil {
			return fmt.Errorf("%s: %w", c, err)
		}
		results.add(c.Name, ours, theirs)
	}
	results.print()
	return nil
}

func (b *bench) observe(browser *chromium.Browser, page string, v chromium.Visit) (seen *chromium.Observation, err error) {
	if v.Site, err = network.Open(page, ""); err != nil {
		return nil, err
	}
	return browser.Observe(b.ctx, v)
}

// engine compares pages that time themselves on the real clock, by the best of
// three runs. Each logs its time and then its result.
func (b *bench) engine() error {
	return b.eachCase("speed/*", func(_ fixture.Case, page string, observe func(chromium.Visit) (*chromium.Observation, error)) (ours, theirs float64, err error) {
		ours, theirs = math.Inf(1), math.Inf(1)
		for range 3 {
			output, err := b.miniagent("run", page, "--json", "--clock", "real")
			if err != nil {
				return 0, 0, err
			}
			result, err := report.Parse(string(output))
			if err != nil {
				return 0, 0, err
			}
			seen, err := observe(chromium.Visit{Until: "done"})
			if err != nil {
				return 0, 0, err
			}
			if got, want := number(result.Console[1].Text), number(seen.Console[1]); !(math.Abs(got-want) <= want/100) {
				return 0, 0, fmt.Errorf("the result is %v, and %v in Chromium", got, want)
			}
			ours, theirs = min(ours, number(result.Console[0].Text)), min(theirs, number(seen.Console[0]))
		}
		return ours, theirs, nil
	})
}

func number(text string) float64 {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return n
	}
	return math.NaN()
}

// race times a whole measurement of INP. Chromium sits through the pauses between steps.
func (b *bench) race() error {
	return b.eachCase("inp/*", func(c fixture.Case, page string, observe func(chromium.Visit) (*chromium.Observation, error)) (ours, theirs float64, err error) {
		script, err := steps.ReadFile(c.Steps)
		if err == nil {
			ours, err = b.time(3, "run", page, "--json", "--steps", c.Steps)
		}
		if err == nil {
			theirs, err = median(1, func() error {
				_, err := observe(chromium.Visit{Steps: script.Steps})
				return err
			})
		}
		return ours, theirs, err
	})
}

// start times a trivial page from nothing to its result, Chromium's launch included.
func (b *bench) start() error {
	page := filepath.Join(b.dir, "trivial.html")
	if err := os.WriteFile(page, []byte("<!doctype html><p>Hello<script>console.log('done')</script>"), 0o666); err != nil {
		return err
	}
	ours, err := b.time(51, "run", page, "--json")
	if err != nil {
		return err
	}
	theirs, err := median(7, func() error {
		browser, err := chromium.Launch(b.ctx, "")
		if err != nil {
			return err
		}
		defer browser.Close()
		_, err = b.observe(browser, page, chromium.Visit{Until: "done"})
		return err
	})
	if err == nil {
		ratios{}.add("a trivial page", ours, theirs)
	}
	return err
}
