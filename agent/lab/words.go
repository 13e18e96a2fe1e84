package lab

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// length spells a length of time with as many digits as matter.
func length(d time.Duration) string {
	switch ms := float64(d) / float64(time.Millisecond); {
	case ms >= 10_000:
		return fmt.Sprintf("%.1f s", ms/1000)
	case ms >= 10 || d%time.Millisecond == 0:
		return fmt.Sprintf("%.0f ms", ms)
	case ms >= 1:
		return fmt.Sprintf("%.1f ms", ms)
	default:
		return fmt.Sprintf("%.2f ms", ms)
	}
}

// instant spells a page time, exact to a step between such times.
func instant(t, step time.Duration) string {
	unit, name := time.Second, " s"
	if step < 100*time.Millisecond {
		unit, name = time.Millisecond, " ms"
	}
	digits := 0
	for ; step < unit; step *= 10 {
		digits++
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(float64(t)/float64(unit), 'f', digits, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	return strings.TrimSuffix(whole+"."+fraction, ".") + name
}

// sentence gives a message a capital and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
