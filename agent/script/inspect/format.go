package inspect

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"miniagent/agent/script"
)

// Format joins the arguments of a console call. If the first is a string, its
// specifiers, such as %s, take the arguments that follow.
//
// https://console.spec.whatwg.org/#formatter
func (in Inspector) Format(args []script.Value) string {
	if len(args) == 1 {
		return in.Plain(args[0])
	}
	var pieces []string
	if len(args) > 0 && goja.IsString(args[0]) {
		var text string
		text, args = in.substitute(args[0].String(), args[1:])
		pieces = append(pieces, text)
	}
	for _, arg := range args {
		pieces = append(pieces, in.Plain(arg))
	}
	return strings.Join(pieces, " ")
}

func (in Inspector) substitute(format string, args []script.Value) (string, []script.Value) {
	var text strings.Builder
	for {
		before, after, found := strings.Cut(format, "%")
		if !found || after == "" {
			return text.String() + format, args
		}
		text.WriteString(before)
		switch verb := after[0]; {
		case verb == '%':
			text.WriteByte('%')
			format = after[1:]
		case len(args) > 0 && (strings.IndexByte("sdifoOc", verb) >= 0 || verb == 'j' && in.Node):
			text.WriteString(in.convert(verb, args[0]))
			format, args = after[1:], args[1:]
		default:
			text.WriteByte('%')
			format = after
		}
	}
}

func (in Inspector) convert(verb byte, v script.Value) string {
	_, symbol := v.(*goja.Symbol)
	object, isObject := v.(*script.Object)
	switch {
	case verb == 'c':
		return "" // a style for the rest of the line
	case verb == 'o' || verb == 'O':
		return in.Value(v)
	case verb == 'j':
		return in.Realm.CallBuiltin("JSON", "stringify", v).String()
	case verb == 's' && isObject && (!in.Node || script.KindOf(object) != script.PlainKind && script.KindOf(object) != script.ArrayKind):
		return v.String()
	case verb == 's' || goja.IsBigInt(v):
		in.Depth = 0
		return in.Plain(v)
	case symbol:
		return "NaN"
	case verb == 'd' && in.Node:
		return in.Value(v.ToNumber())
	case verb == 'f':
		return in.Realm.CallBuiltin("Number", "parseFloat", v).String()
	}
	return in.Realm.CallBuiltin("Number", "parseInt", v).String()
}

// Table draws the rows of data for console.table. If columns is nil, it shows
// every property that any row has.
func (in Inspector) Table(data *script.Object, columns []string) string {
	const maxRows, maxColumns = 1000, 20
	in.Depth = 0
	keys := data.Keys()
	keys = keys[:min(len(keys), maxRows)]
	chosen, plain := columns != nil, false
	for _, key := range keys {
		row, ok := data.Get(key).(*script.Object)
		if plain = plain || !ok; !ok || chosen {
			continue
		}
		for _, name := range row.Keys() {
			if len(columns) < maxColumns && !slices.Contains(columns, name) {
				columns = append(columns, name)
			}
		}
	}
	header := append([]string{"(index)"}, columns...)
	if plain {
		header = append(header, "Values")
	}
	rows := [][]string{header}
	for _, key := range keys {
		cells := make([]string, len(header))
		cells[0] = key
		value := data.Get(key)
		if row, ok := value.(*script.Object); ok {
			for i, name := range columns {
				if cell := row.Get(name); cell != nil {
					cells[i+1] = in.Value(cell)
				}
			}
		} else {
			cells[len(cells)-1] = in.Value(value)
		}
		rows = append(rows, cells)
	}
	return drawTable(rows)
}

func drawTable(rows [][]string) string {
	rules := make([]string, len(rows[0]))
	for i := range rules {
		widest := 0
		for _, row := range rows {
			widest = max(widest, width(row[i]))
		}
		for _, row := range rows {
			row[i] += strings.Repeat(" ", widest-width(row[i]))
		}
		rules[i] = strings.Repeat("─", widest+2)
	}
	lines := []string{"┌" + strings.Join(rules, "┬") + "┐"}
	for _, row := range rows {
		lines = append(lines, "│ "+strings.Join(row, " │ ")+" │")
	}
	lines = slices.Insert(lines, 2, "├"+strings.Join(rules, "┼")+"┤")
	return strings.Join(append(lines, "└"+strings.Join(rules, "┴")+"┘"), "\n")
}
