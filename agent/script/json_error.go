package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// parseJSON is JSON.parse with a bound on nesting, and with V8's words for a
// mistake, which pages show and log.
func (r *Realm) parseJSON(c goja.FunctionCall, original native) (result Value) {
	text := c.Argument(0).ToString()
	if r.length(text) > maxNesting && jsonDepth(text.String()) > maxNesting {
		r.Throw("RangeError", overflowMessage)
	}
	c.Arguments = []Value{text, c.Argument(1)}
	if thrown := r.Try(func() { result = original(c) }); thrown != nil {
		if message := jsonMistake(text.String()); message != "" {
			r.Throw("SyntaxError", message)
		}
		panic(thrown) // from the reviver
	}
	return result
}

// jsonMistakes pairs the end of encoding/json's message with the start of V8's.
var jsonMistakes = [][2]string{
	{"object key string", "Expected double-quoted property name in JSON"},
	{"after object key", "Expected ':' after property name in JSON"},
	{"key:value pair", "Expected ',' or '}' after property value in JSON"},
	{"after array element", "Expected ',' or ']' after array element in JSON"},
	{"top-level value", "Unexpected non-whitespace character after JSON"},
	{"string literal", "Bad control character in string literal in JSON"},
	{"string escape code", "Bad escaped character in JSON"},
	{"character escape", "Bad Unicode escape in JSON"},
	{"decimal point in numeric literal", "Unterminated fractional number in JSON"},
	{"exponent of numeric literal", "Exponent part is missing a number in JSON"},
	{"numeric literal", "No number after minus sign in JSON"},
}

// jsonMistake describes what is wrong with a text, or is empty if it is JSON.
func jsonMistake(text string) string {
	if json.Valid([]byte(text)) {
		return ""
	}
	// A character that fits nowhere makes an early end a mistake like any other.
	wrong, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+"\x00"), new(json.RawMessage)))
	if !ok {
		return ""
	}
	before, after := text[:wrong.Offset-1], text[wrong.Offset-1:]
	for _, pair := range jsonMistakes {
		if !strings.HasSuffix(wrong.Error(), pair[0]) {
			continue
		}
		message := pair[1]
		if pair == jsonMistakes[0] && strings.HasSuffix(strings.TrimSpace(before), "{") {
			message = "Expected property name or '}' in JSON"
		} else if pair[0] == "string literal" && after == "" {
			message = "Unterminated string in JSON"
		}
		units := func(s string) int { return len(utf16.Encode([]rune(s))) }
		line, column := strings.Count(before, "\n")+1, units(before[strings.LastIndexByte(before, '\n')+1:])+1
		return fmt.Sprintf("%s at position %d (line %d column %d)", message, units(before), line, column)
	}
	switch {
	case after == "":
		return "Unexpected end of JSON input"
	case text == "undefined" || text == "[object Object]" || text == "NaN" || text == "Infinity":
		return `"` + text + `" is not valid JSON`
	}
	return unexpectedToken([]rune(before), []rune(after))
}

// unexpectedToken quotes a short text whole, and a long one around the mistake.
func unexpectedToken(before, after []rune) string {
	const short, around = 40, 10
	var opening, closing string
	if len(before)+len(after) > short {
		if len(before) >= around {
			opening, before = "...", before[len(before)-around:]
		}
		if len(after) > around {
			closing, after = "...", after[:around]
		}
	}
	return fmt.Sprintf(`Unexpected token '%c', %s"%s%s"%s is not valid JSON`, after[0], opening, string(before), string(after), closing)
}
