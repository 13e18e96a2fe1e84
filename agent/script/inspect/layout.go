package inspect

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// What util.inspect allows on one line: so many characters, and so many levels.
const (
	lineWidth  = 80
	lineLevels = 3
)

// join lays out an object's entries. Chromium keeps them on one line.
func (w *walk) join(s shape, entries []string, level int) string {
	open, end := "{", "}"
	if s.list {
		open, end = "[", "]"
	}
	if s.prefix != "" {
		open = s.prefix + " " + open
	}
	line := strings.Join(entries, ", ")
	if !w.Node || len(entries) == 0 {
		return open + line + end
	}
	indent := 2 * level
	rows := entries
	if s.list && len(entries) > 6 {
		rows = inColumns(entries, indent, s.numeric)
	}
	// Node counts 12 more than the text between the braces.
	fits := width(line)+indent+width(open)+12 <= lineWidth && !strings.Contains(open+line, "\n")
	if fits && len(rows) == len(entries) && w.deepest-level < lineLevels {
		return open + " " + line + " " + end
	}
	margin := "\n" + strings.Repeat(" ", indent)
	return open + margin + "  " + strings.Join(rows, ","+margin+"  ") + margin + end
}

func width(s string) int { return utf8.RuneCountInString(s) }

// inColumns arranges many short items in a block that looks about square.
func inColumns(entries []string, indent int, alignRight bool) []string {
	items := entries
	if strings.HasPrefix(items[len(items)-1], restMark) {
		items = items[:len(items)-1]
	}
	const separator = len(", ")
	total, widest := 0, 0
	for _, item := range items {
		total, widest = total+width(item)+separator, max(widest, width(item)+separator)
	}
	if widest*3+indent >= lineWidth || total <= 5*widest && widest > 8 {
		return entries
	}
	const cellAspect, maxColumns = 2.5, 12
	typical := max(float64(widest)-3-math.Sqrt(float64(widest)-float64(total)/float64(len(entries))), 1)
	columns := min(int(math.Round(math.Sqrt(cellAspect*typical*float64(len(items)))/typical)), (lineWidth-indent)/widest, maxColumns)
	if columns <= 1 {
		return entries
	}
	widths := make([]int, columns)
	for i, item := range items {
		widths[i%columns] = max(widths[i%columns], width(item))
	}
	var rows []string
	for row := range slices.Chunk(items, columns) {
		text := ""
		for i, item := range row {
			padding := strings.Repeat(" ", widths[i]-width(item))
			if alignRight {
				item, padding = padding+item, ""
			}
			if text += item; i < len(row)-1 {
				text += ", " + padding
			}
		}
		rows = append(rows, text)
	}
	return append(rows, entries[len(items):]...)
}
