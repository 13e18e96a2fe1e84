package demos

import (
	"errors"
	"strconv"
	"strings"
)

// A Lesson is the text that goes with a demo. In lesson.md it is a "# Title",
// "Topic:" and "Order:" lines, a paragraph, and the lists "## Try" and
// "## Watch", with one line for each item.
type Lesson struct {
	Title   string
	Topic   string // the gallery's heading
	Order   int    // the place in the gallery
	Summary string
	Try     []string // what to do
	Watch   []string // what to look for
}

// Pitch is the summary's first sentence, which stands alone in a list.
func (l Lesson) Pitch() string {
	if first, _, more := strings.Cut(l.Summary, ". "); more {
		return first + "."
	}
	return l.Summary
}

func parseLesson(text string) (Lesson, error) {
	var lesson Lesson
	var list *[]string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		key, value, _ := strings.Cut(line, " ")
		switch {
		case key == "#":
			lesson.Title = value
		case key == "Topic:":
			lesson.Topic = value
		case key == "Order:":
			lesson.Order, _ = strconv.Atoi(value) // zero is refused below
		case line == "## Try":
			list = &lesson.Try
		case line == "## Watch":
			list = &lesson.Watch
		case key == "-" && list != nil:
			*list = append(*list, value)
		default:
			lesson.Summary = strings.TrimSpace(lesson.Summary + " " + line)
		}
	}
	if lesson.Title == "" || lesson.Topic == "" || lesson.Order == 0 || lesson.Summary == "" || lesson.Try == nil || lesson.Watch == nil {
		return Lesson{}, errors.New("lesson.md needs a title, a topic, an order, a summary, and Try and Watch lists")
	}
	return lesson, nil
}
