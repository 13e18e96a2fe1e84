package lab

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// highlight colours one line of script. Each line is read by itself, so the cost
// does not depend on the size of the file. What cannot be read stays plain.
func highlight(line string) (runs []*element) {
	if start := strings.TrimSpace(line); strings.HasPrefix(start, "*") || strings.HasPrefix(start, "/*") || strings.HasPrefix(start, "<") {
		return []*element{label("muted", line)} // a long comment, or markup around an inline script
	}
	add := func(class, text string) {
		if n := len(runs); n > 0 && runs[n-1].class == class {
			runs[n-1].content += text
		} else if text != "" {
			runs = append(runs, label(class, text))
		}
	}
	lexer := js.NewLexer(parse.NewInputString(line))
	for {
		token, text := lexer.Next()
		if token == js.ErrorToken || !strings.HasPrefix(line, string(text)) {
			add("", line)
			return runs
		}
		add(tokenClass(token), string(text))
		line = line[len(text):]
	}
}

func tokenClass(token js.TokenType) string {
	switch token {
	case js.CommentToken:
		return "muted"
	case js.StringToken, js.TemplateToken, js.TemplateStartToken, js.TemplateMiddleToken, js.TemplateEndToken:
		return "literal"
	case js.AsyncToken, js.LetToken, js.OfToken:
		return "keyword"
	}
	switch {
	case js.IsNumeric(token):
		return "reference"
	case js.IsReservedWord(token):
		return "keyword"
	}
	return ""
}
