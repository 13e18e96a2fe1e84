//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"miniagent/agent/fixture"
)

var (
	shownCommand = regexp.MustCompile(`(?m)^[ \t]*(?:\$ |- run: )?(?:miniagent|go run \./cmd/miniagent)( (?:[a-z]+|--[a-z]+)(?: .*)?)$`)
	codeBlock    = regexp.MustCompile("(?s)```(?:sh|console|yaml)\n.*?```")
	// headless matches the commands that need no display, browser, server or placeholder.
	headless = regexp.MustCompile(`^ (--|demos|completion|(run|explore|compare) (demo:|index\.html|before\.|a\.html))`)
)

// TestManual tries the commands that the README and the docs show, page by page
// and in order, in a copy of testdata/manual. The others have their flags checked.
func TestManual(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob(fixture.Path("docs", "*.md"))
	if err != nil || pages == nil {
		t.Fatalf("no docs: %v", err)
	}
	for _, page := range append(pages, fixture.Path("README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			dir := manualSite(t)
			blocks := strings.Join(codeBlock.FindAllString(string(text), -1), "\n")
			for _, match := range shownCommand.FindAllStringSubmatch(strings.ReplaceAll(blocks, "\\\n", ""), -1) {
				tryCommand(t, dir, match[1])
			}
		})
	}
}

func manualSite(t *testing.T) string {
	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS("testdata/manual"))
	for _, name := range []string{"a.html", "b.html", "before.html", "after.html"} {
		if err == nil {
			err = os.Link(filepath.Join(dir, "index.html"), filepath.Join(dir, name))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func tryCommand(t *testing.T, dir, arguments string) {
	line := "miniagent" + arguments
	if !headless.MatchString(arguments) {
		line = `miniagent() { command miniagent "$@" --help; }; ` + line
	}
	shell := exec.Command("sh", "-c", line)
	shell.Dir = dir
	// Status 1 is a finding, which some demos are there to show.
	if output, err := shell.CombinedOutput(); err != nil && shell.ProcessState.ExitCode() != 1 {
		t.Errorf("miniagent%s: %v\n%s", arguments, err, output)
	}
}
