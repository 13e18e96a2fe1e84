package page

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"miniagent/dom"
	"miniagent/tasksources"
)

// A textSelection is a text control's selection, in bytes of its text.
type textSelection struct {
	control *dom.Node
	text    string
	// anchor stays put while caret, which may be on either side of it, moves.
	anchor, caret int
}

func selectionOf(control *dom.Node) textSelection {
	text := control.EditText()
	start, end, direction := control.SelectionRange()
	if direction == "backward" {
		start, end = end, start
	}
	return textSelection{control, text, dom.ByteOffset(text, start), dom.ByteOffset(text, end)}
}

func (s textSelection) bounds() (start, end int) {
	return min(s.anchor, s.caret), max(s.anchor, s.caret)
}

// moveTo puts the caret at offset, and the anchor too unless extend is set.
func (s textSelection) moveTo(offset int, extend bool) {
	if s.caret = offset; !extend {
		s.anchor = offset
	}
	direction := "forward"
	if s.caret < s.anchor {
		direction = "backward"
	}
	start, end := s.bounds()
	s.control.MoveSelection(dom.TextLength(s.text[:start]), dom.TextLength(s.text[:end]), direction)
}

func (s textSelection) selectRange(start, end int) {
	s.anchor = start
	s.moveTo(end, true)
}

// selectByPress places the caret, or selects a word or a line for a double or
// triple click.
func (w *Window) selectByPress(control *dom.Node, input tasksources.InputEvent) {
	w.Flush()
	s := selectionOf(control)
	offset := w.Renderer.CaretOffsetAt(control, input.X, input.Y)
	switch input.Clicks {
	case 0, 1:
		s.moveTo(offset, input.Modifiers&tasksources.Shift != 0)
	case 2:
		start := wordBefore(s.text, characterAfter(s.text, offset))
		s.selectRange(start, wordAfter(s.text, start))
	default:
		s.selectRange(lineStart(s.text, offset), lineEnd(s.text, offset))
	}
}

// moveByKey moves the caret for a navigation key, and reports whether it was one.
func (s textSelection) moveByKey(key string, byWord, extend bool) bool {
	start, end := s.bounds()
	collapses := start != end && !extend
	var offset int
	switch {
	case key == "ArrowLeft" && collapses:
		offset = start
	case key == "ArrowRight" && collapses:
		offset = end
	case key == "ArrowLeft":
		offset = s.before(byWord)
	case key == "ArrowRight":
		offset = s.after(byWord)
	case key == "ArrowUp":
		offset = s.lineAbove()
	case key == "ArrowDown":
		offset = s.lineBelow()
	case key == "Home" && !byWord:
		offset = lineStart(s.text, s.caret)
	case key == "End" && !byWord:
		offset = lineEnd(s.text, s.caret)
	case key == "End":
		offset = len(s.text)
	case key != "Home":
		return false
	}
	s.moveTo(offset, extend)
	return true
}

func (s textSelection) before(byWord bool) int {
	if byWord {
		return wordBefore(s.text, s.caret)
	}
	return characterBefore(s.text, s.caret)
}

func (s textSelection) after(byWord bool) int {
	if byWord {
		return wordAfter(s.text, s.caret)
	}
	return characterAfter(s.text, s.caret)
}

func (s textSelection) lineAbove() int {
	if start := lineStart(s.text, s.caret); start > 0 {
		return s.sameColumn(lineStart(s.text, start-1))
	}
	return 0
}

func (s textSelection) lineBelow() int {
	if end := lineEnd(s.text, s.caret); end < len(s.text) {
		return s.sameColumn(end + 1)
	}
	return len(s.text)
}

// sameColumn is as far into the line that starts at offset as the caret is into its own.
func (s textSelection) sameColumn(offset int) int {
	end := lineEnd(s.text, offset)
	for range uniseg.GraphemeClusterCount(s.text[lineStart(s.text, s.caret):s.caret]) {
		offset = min(characterAfter(s.text, offset), end)
	}
	return offset
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func lineEnd(text string, offset int) int {
	line, _, _ := strings.Cut(text[offset:], "\n")
	return offset + len(line)
}

func characterAfter(text string, offset int) int {
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text[offset:], -1)
	return offset + len(cluster)
}

func characterBefore(text string, offset int) int {
	start := lineStart(text, max(offset-1, 0))
	for characterAfter(text, start) < offset {
		start = characterAfter(text, start)
	}
	return start
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func outsideWord(r rune) bool { return !inWord(r) }

func wordBefore(text string, offset int) int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(text[:offset], outsideWord), inWord))
}

func wordAfter(text string, offset int) int {
	return len(text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(text[offset:], outsideWord), inWord))
}
