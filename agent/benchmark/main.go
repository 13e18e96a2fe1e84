// Command benchmark measures every figure in docs/performance.md, side by side
// with Chromium where there is a ratio. Run it on a quiet Linux machine:
//
//	go run ./agent/benchmark [SECTION...]
package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"miniagent/agent/fixture"
)

// A bench is what the sections share.
type bench struct {
	ctx     context.Context
	dir     string // for files that the run makes
	program string
}

var sections = map[string]func(*bench) error{
	"engine":     (*bench).engine,
	"race":       (*bench).race,
	"start":      (*bench).start,
	"interfaces": (*bench).interfaces,
	"growth":     (*bench).growth,
	"window":     (*bench).window,
	"model":      (*bench).model,
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal("benchmark: ", err)
	}
}

func run(wanted []string) error {
	names := slices.Sorted(maps.Keys(sections))
	if len(wanted) == 0 {
		wanted = names
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "miniagent-benchmark")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	b := &bench{ctx, dir, filepath.Join(dir, "miniagent")}
	if err := b.goTool("build", "-o", b.program, "./cmd/miniagent"); err != nil {
		return err
	}
	for _, name := range wanted {
		if sections[name] == nil {
			return fmt.Errorf("unknown section %q; choose from %s", name, strings.Join(names, ", "))
		}
		fmt.Printf("\n== %s\n", name)
		if err := sections[name](b); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *bench) goTool(args ...string) error {
	tool := exec.CommandContext(b.ctx, "go", args...)
	tool.Dir, tool.Stdout, tool.Stderr, tool.Env = fixture.Path(), os.Stdout, os.Stderr, append(os.Environ(), "CGO_ENABLED=0")
	return tool.Run()
}

// growth is layout at ten times the nodes, and scrubbing a full history.
func (b *bench) growth() error {
	return b.goTool("test", "-p", "1", "-run", "^$", "-bench", "FullLayout|Scrub", "-benchmem", "./render", "./agent/lab")
}

// window is the frame rate and the idle load under Xvfb.
func (b *bench) window() error {
	return b.goTool("test", "-run", "^$", "-bench", "Window", "-benchtime", "1x", "./agent/window")
}

// model is the error of the model clock against the recorded runs of Chromium.
func (b *bench) model() error {
	return b.goTool("run", "./agent/cost/calibrate", "-only", "^(holdout|cases)/|/nothing$", "score")
}

// miniagent runs the command to its end. Status 1 is a finding, not a failure.
func (b *bench) miniagent(args ...string) ([]byte, error) {
	command := exec.CommandContext(b.ctx, b.program, args...)
	var complaints strings.Builder
	command.Dir, command.Stderr = b.dir, &complaints
	output, err := command.Output()
	if err != nil && command.ProcessState.ExitCode() != 1 {
		return nil, fmt.Errorf("miniagent %s: %w: %s", strings.Join(args, " "), err, &complaints)
	}
	return output, nil
}

// median times work so many times, in milliseconds.
func median(times int, work func() error) (float64, error) {
	taken := make([]float64, times)
	for i := range taken {
		began := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		taken[i] = time.Since(began).Seconds() * 1000
	}
	slices.Sort(taken)
	return taken[times/2], nil
}

// ratios gathers how many times as fast as Chromium miniagent is, by the first word of a case's name.
type ratios map[string][]float64

func (r ratios) add(name string, ours, theirs float64) {
	fmt.Printf("%-42s %8.1f ms   Chromium %8.1f ms   %6.1fx\n", name, ours, theirs, theirs/ours)
	group, _, _ := strings.Cut(name, "-")
	r[group] = append(r[group], theirs/ours)
}

func (r ratios) print() {
	for _, group := range slices.Sorted(maps.Keys(r)) {
		sum := 0.0
		for _, ratio := range r[group] {
			sum += math.Log(ratio)
		}
		fmt.Printf("%s-*: geometric mean %.1fx, worst %.1fx\n", group, math.Exp(sum/float64(len(r[group]))), slices.Min(r[group]))
	}
}
