package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"miniagent/agent/chromium"
	"miniagent/agent/fixture"
	"miniagent/agent/network"
)

// The parts into which Chromium divides its main thread's time.
const (
	stylePart = iota
	layoutPart
	otherPart
	parts
)

// A timing is milliseconds of main-thread CPU time, by part.
type timing [parts]float64

func (t timing) total() float64 { return t[stylePart] + t[layoutPart] + t[otherPart] }

// A run is one visit to a workload in Chromium.
type run struct {
	timing
	inp float64
}

// recordings holds the runs of each workload.
type recordings map[string][]run

const recordingsHeader = "# One run in Chromium a line: the workload; main-thread CPU milliseconds of style, layout and all else; INP.\n"

func recordingsFile() string { return fixture.Path("testdata", "calibration", "chromium.txt") }

func readRecordings() (recordings, error) {
	text, err := os.ReadFile(recordingsFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all := recordings{}
	for line := range strings.Lines(string(text)) {
		if line[0] == '#' {
			continue
		}
		var name string
		var r run
		if _, err := fmt.Sscan(line, &name, &r.timing[stylePart], &r.timing[layoutPart], &r.timing[otherPart], &r.inp); err != nil {
			return nil, fmt.Errorf("%s: %q: %w", recordingsFile(), line, err)
		}
		all[name] = append(all[name], r)
	}
	return all, nil
}

func (all recordings) write() error {
	text := []byte(recordingsHeader)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, r := range all[name] {
			text = fmt.Appendf(text, "%s %.2f %.2f %.2f %.0f\n", name, r.timing[stylePart], r.timing[layoutPart], r.timing[otherPart], r.inp)
		}
	}
	return os.WriteFile(recordingsFile(), text, 0o666)
}

// typical takes the lower quartile of each figure, since a busy machine only ever adds time.
func (all recordings) typical(name string) (r run, ok bool) {
	runs := all[name]
	if len(runs) == 0 {
		return r, false
	}
	quartile := func(of func(run) float64) float64 {
		figures := make([]float64, len(runs))
		for i, r := range runs {
			figures[i] = of(r)
		}
		return quantile(figures, 0.25)
	}
	for part := range parts {
		r.timing[part] = quartile(func(r run) float64 { return r.timing[part] })
	}
	r.inp = quartile(func(r run) float64 { return r.inp })
	return r, true
}

// record visits each workload until it has so many runs. It saves as it goes, so
// it can be interrupted and started again.
func record(ctx context.Context, list []workload, all recordings, runs int) error {
	browser, err := chromium.Launch(ctx, "")
	if err != nil {
		return err
	}
	defer browser.Close()
	for round := range runs {
		for _, w := range list {
			if len(all[w.name]) > round {
				continue
			}
			r, err := w.visit(ctx, browser)
			if err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
			log.Printf("%-48s style %6.1f  layout %6.1f  other %6.1f  INP %4.0f", w.name, r.timing[stylePart], r.timing[layoutPart], r.timing[otherPart], r.inp)
			all[w.name] = append(all[w.name], r)
			if err := all.write(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w workload) visit(ctx context.Context, browser *chromium.Browser) (run, error) {
	site, err := network.Open(w.url, "")
	if err != nil {
		return run{}, err
	}
	seen, err := browser.Observe(ctx, chromium.Visit{Site: site, Steps: w.steps, Account: true})
	switch {
	case err != nil:
		return run{}, err
	case len(seen.Errors) > 0:
		return run{}, errors.New(seen.Errors[0])
	case seen.INP == nil:
		return run{}, errors.New("there was no interaction")
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return run{timing{ms(seen.Work.Style), ms(seen.Work.Layout), ms(seen.Work.Other)}, *seen.INP}, nil
}

// quantile interpolates between the sorted figures.
func quantile(figures []float64, q float64) float64 {
	sorted := slices.Sorted(slices.Values(figures))
	at := q * float64(len(sorted)-1)
	below := int(at)
	return sorted[below] + (sorted[min(below+1, len(sorted)-1)]-sorted[below])*(at-float64(below))
}
