package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	"miniagent/agent/report"
)

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// terminal writes text to standard output, in colour if a person is reading.
func terminal() report.Terminal {
	color := os.Getenv("NO_COLOR") == "" && isTerminal(os.Stdout)
	if color {
		lipgloss.EnableLegacyWindowsANSI(os.Stdout)
	}
	return report.Terminal{Out: os.Stdout, Color: color}
}

// checkOutput finds out before a run whether its result could be saved, and
// that saving it would not destroy an input.
func checkOutput(name string, inputs ...string) error {
	if name == "" {
		return nil
	}
	if folder, err := os.Stat(filepath.Dir(name)); err != nil || !folder.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", name, filepath.Dir(name))
	}
	existing, err := os.Stat(name)
	if err != nil {
		return nil
	}
	if existing.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", name)
	}
	for _, input := range inputs {
		for _, candidate := range []string{input, filepath.Join(input, "index.html")} {
			if info, err := os.Stat(candidate); err == nil && os.SameFile(info, existing) {
				return fmt.Errorf("cannot write %s: it is an input of this run", name)
			}
		}
	}
	return nil
}

// writeFile writes a file whole or not at all. An empty name writes nothing.
func writeFile(ctx context.Context, name string, write func(io.Writer) error) error {
	if name == "" {
		return nil
	}
	err := replaceFile(ctx, name, write)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

func replaceFile(ctx context.Context, name string, write func(io.Writer) error) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return fill(name, 0, write) // a device or a pipe cannot be replaced
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	draft := filepath.Join(filepath.Dir(name), fmt.Sprintf(".miniagent-%d.tmp", os.Getpid()))
	err := errors.Join(fill(draft, os.O_CREATE|os.O_EXCL, write), ctx.Err())
	if err == nil {
		err = os.Rename(draft, name)
	}
	if err != nil {
		_ = os.Remove(draft) // it may never have been made
	}
	return err
}

func fill(name string, flags int, write func(io.Writer) error) error {
	file, err := os.OpenFile(name, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}
