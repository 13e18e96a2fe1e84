// Package demos embeds the demo pages and their lessons.
//
// A demo is a folder that holds lesson.md and an entry file: index.html for a
// page, or main.js or main.mjs for a Node script. It may also hold input.steps,
// the input that plays it without a display. Pages share ../demo.css and
// ../demo.js.
package demos

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Files holds every demo's folder, and the files that they share.
//
//go:embed */* demo.css demo.js
var Files embed.FS

var sharedFiles = []string{"demo.css", "demo.js"}

// A Demo is one embedded page or script.
type Demo struct {
	Name  string // of its folder
	Entry string // the path in Files of the page or script
	Node  bool   // it runs on Node's loop
	Steps string // the text of input.steps, if it has one
	Lesson
}

// All lists the demos in teaching order.
func All() ([]Demo, error) {
	var all []Demo
	for _, name := range names() {
		demo, err := Find(name)
		if err != nil {
			return nil, err
		}
		all = append(all, demo)
	}
	slices.SortStableFunc(all, func(a, b Demo) int { return cmp.Compare(a.Order, b.Order) })
	return all, nil
}

// Find returns the demo with the given name.
func Find(name string) (Demo, error) {
	text, err := Files.ReadFile(name + "/lesson.md")
	if err != nil {
		return Demo{}, fmt.Errorf("no demo is called %q; the demos are %s", name, strings.Join(names(), ", "))
	}
	demo := Demo{Name: name}
	if demo.Lesson, err = parseLesson(string(text)); err != nil {
		return Demo{}, fmt.Errorf("demo %s: %w", name, err)
	}
	for _, entry := range []string{"index.html", "main.js", "main.mjs"} {
		if _, err := fs.Stat(Files, path.Join(name, entry)); err == nil {
			demo.Entry, demo.Node = path.Join(name, entry), entry != "index.html"
			break
		}
	}
	steps, _ := Files.ReadFile(name + "/input.steps") // optional
	demo.Steps = string(steps)
	return demo, nil
}

func names() []string {
	lessons, _ := fs.Glob(Files, "*/lesson.md") // the pattern is valid
	for i, lesson := range lessons {
		lessons[i] = path.Dir(lesson)
	}
	return lessons
}

// Export writes a copy of the demo that stands alone into dir, which must not
// exist yet, so that nobody's edits are overwritten.
func (d Demo) Export(dir string) error {
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	files, _ := fs.Glob(Files, d.Name+"/*")
	if !d.Node {
		files = append(files, sharedFiles...)
	}
	for _, file := range files {
		content, err := Files.ReadFile(file)
		if err != nil {
			return err
		}
		for _, shared := range sharedFiles {
			content = bytes.ReplaceAll(content, []byte("../"+shared), []byte(shared))
		}
		if err := os.WriteFile(filepath.Join(dir, path.Base(file)), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
