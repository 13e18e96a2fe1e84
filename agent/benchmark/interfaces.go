package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"miniagent/agent"
	"miniagent/agent/fixture"
	"miniagent/agent/report"
)

func (b *bench) time(times int, args ...string) (float64, error) {
	return median(times, func() error {
		_, err := b.miniagent(args...)
		return err
	})
}

// interfaces times each form of output, and the Go API, on small and large pages.
func (b *bench) interfaces() error {
	pages, err := b.writePages()
	if err != nil {
		return err
	}
	forms := [][]string{{"text"}, {"JSON", "--json"}, {"PNG", "--screenshot", "out.png"}, {"trace", "--trace", "out.json"}, {"HTML", "--html", "out.html"}}
	for _, page := range pages {
		fmt.Printf("%-18s", filepath.Base(page))
		for _, form := range forms {
			ms, err := b.time(3, append([]string{"run", page, "--do", "click #go"}, form[1:]...)...)
			if err != nil {
				return err
			}
			fmt.Printf("  %s %.0f ms", form[0], ms)
		}
		// The median is of calls that reuse the first one's compiled scripts.
		ms, err := median(3, func() error {
			_, err := agent.Run(b.ctx, page, agent.Options{Steps: []string{"click #go"}})
			return err
		})
		if err != nil {
			return err
		}
		fmt.Printf("  Go API %.1f ms\n", ms)
	}
	if err := b.explore(); err != nil {
		return err
	}
	page := fixture.Path("testdata", "cases", "inp", "layout-thrash-block-offset-width")
	return b.memory("the 600-row thrashing page", "run", page+".html", "--steps", page+".steps")
}

// writePages makes a small page, one of 50,000 elements, and one with 2 MB of libraries.
func (b *bench) writePages() (files []string, err error) {
	vendor, err := fixture.Vendor()
	if err != nil {
		return nil, err
	}
	var bundle []byte
	for i := 0; len(bundle) < 2<<20; i++ {
		library, err := os.ReadFile(filepath.Join(vendor, [...]string{"react.js", "vue.js", "d3.js", "jquery.js", "lodash.js"}[i%5]))
		if err != nil {
			return nil, err
		}
		bundle = append(bundle, library...)
	}
	const opening = `<!doctype html><style>.row { display: flex; gap: 8px } .on .row { color: teal }</style>
<button id="go" onclick="document.body.classList.add('on')">Go</button>`
	rows := func(count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, `<div class="row"><b>%d</b><span>Row %x of the list</span><a href="#">Open</a><i>%d</i></div>`, i, i*7919, i%97)
		}
		return text.String()
	}
	for _, page := range [][2]string{{"small", rows(10)}, {"50000-elements", rows(10_000)}, {"2MB-bundle", `<script src="bundle.js"></script>`}} {
		files = append(files, filepath.Join(b.dir, page[0]+".html"))
		if err := os.WriteFile(files[len(files)-1], []byte(opening+page[1]), 0o666); err != nil {
			return nil, err
		}
	}
	return files, os.WriteFile(filepath.Join(b.dir, "bundle.js"), bundle, 0o666)
}

func (b *bench) explore() error {
	for _, demo := range []string{"demo:stale-search", "demo:double-booking", "demo:periodic-sync"} {
		var found report.Exploration
		ms, err := median(3, func() error {
			output, err := b.miniagent("explore", demo, "--json")
			if err != nil {
				return err
			}
			return json.Unmarshal(output, &found)
		})
		if err != nil {
			return err
		}
		fmt.Printf("explore %-22s %d runs in %.0f ms: %.0f a second\n", demo, found.Search.TotalRuns, ms, float64(found.Search.TotalRuns)/ms*1000)
	}
	return nil
}

// memory prints the peak of all a command's processes, in two ways.
func (b *bench) memory(name string, args ...string) error {
	command := exec.CommandContext(b.ctx, b.program, args...)
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	var resident, shared float64
	for {
		select {
		case err := <-ended:
			fmt.Printf("%s peaks at %.0f MB, or %.0f MB if each process counts the pages that they share\n", name, shared, resident)
			return err
		case <-time.After(time.Millisecond):
		}
		now := fixture.UsageOf(command.Process.Pid)
		resident, shared = max(resident, now.PeakResident), max(shared, now.Proportional)
	}
}
