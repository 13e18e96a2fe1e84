package dom

import "strings"

// LowerASCII lowers A to Z only, as the standards do with names and keywords.
func LowerASCII(s string) string { return shiftRange(s, 'A', 'Z', 'a') }

// UpperASCII raises a to z only.
func UpperASCII(s string) string { return shiftRange(s, 'a', 'z', 'A') }

func shiftRange(s string, first, last, to byte) string {
	for i := range len(s) {
		if s[i] < first || s[i] > last {
			continue
		}
		b := []byte(s)
		for j := i; j < len(b); j++ {
			if first <= b[j] && b[j] <= last {
				b[j] += to - first
			}
		}
		return string(b)
	}
	return s
}

const whitespace = " \t\n\f\r"

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\f' || r == '\r' }

// SplitTokens splits s at ASCII whitespace.
func SplitTokens(s string) []string { return strings.FieldsFunc(s, isSpace) }

// TrimSpace removes ASCII whitespace from both ends of s.
func TrimSpace(s string) string { return strings.Trim(s, whitespace) }

func collapseSpace(s string) string { return strings.Join(SplitTokens(s), " ") }
