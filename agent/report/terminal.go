package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
)

// A Terminal writes reports as text. Whatever a page wrote stays text: its
// control characters are spelled out, and so cannot drive the terminal.
type Terminal struct {
	Out   io.Writer
	Color bool
}

// Neutral spells out the control and direction characters in text, other than
// tabs and line feeds.
func Neutral(text string) string {
	unsafe := func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r)
	}
	text = strings.ToValidUTF8(text, "\ufffd")
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var safe strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unsafe(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func oneLine(text string) string {
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(Neutral(text))
}

// paint colours one line of text that is already neutral.
func (t Terminal) paint(style lipgloss.Style, text string) string {
	if !t.Color || text == "" {
		return text
	}
	return style.Render(text)
}

func (t Terminal) faint(text string) string { return t.paint(lipgloss.NewStyle().Faint(true), text) }

func (t Terminal) toned(tone tone, text string) string {
	style := lipgloss.NewStyle().Bold(true)
	switch tone {
	case good:
		style = style.Foreground(lipgloss.Green)
	case warning:
		style = style.Foreground(lipgloss.Yellow)
	case bad:
		style = style.Foreground(lipgloss.Red)
	}
	return t.paint(style, text)
}

// table aligns cells that are already neutral. The columns from rightFrom on
// are set flush right.
func (t Terminal) table(indent string, rows [][]string, rightFrom int) {
	if len(rows) == 0 {
		return
	}
	text := table.New().Rows(rows...).Wrap(false).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).
		StyleFunc(func(_, column int) lipgloss.Style {
			style := lipgloss.NewStyle().PaddingRight(2)
			if column >= rightFrom {
				style = style.Align(lipgloss.Right)
			}
			return style
		}).String()
	for line := range strings.Lines(text) {
		fmt.Fprintln(t.Out, indent+strings.TrimRight(line, " \n"))
	}
}

// flushLeft is the rightFrom of a table that has no column of figures.
const flushLeft = 1 << 10
