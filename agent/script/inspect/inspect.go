// Package inspect turns script values into the text that a console shows.
package inspect

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"miniagent/agent/script"
)

const (
	// DefaultDepth is how many levels below a value are spelled out.
	DefaultDepth = 2

	maxDepth = 200
	maxItems = 100     // of an array or a collection
	maxParts = 100_000 // in all, as shared references can multiply without end
)

// An Inspector shows values as Chromium's DevTools previews them or, if Node is
// set, as util.inspect does.
type Inspector struct {
	Realm *script.Realm
	Node  bool
	Depth int
	// Platform, if set, may give the text for a wrapper such as an element.
	Platform func(*script.Object) (string, bool)
}

// A walk is the inspection of one value.
type walk struct {
	Inspector
	path     []*script.Object // the objects that are being shown, outermost first
	circular []*script.Object
	deepest  int // the level of the object that was opened last
	parts    int
}

// SetDepth takes the depth option of util.inspect, where null means all.
func (in *Inspector) SetDepth(option script.Value) {
	if option != nil && goja.IsNull(option) {
		in.Depth = maxDepth
	} else if !script.IsNullish(option) {
		in.Depth = int(min(option.ToInteger(), maxDepth))
	}
}

// Value shows a value, with a string in quotes.
func (in Inspector) Value(v script.Value) string {
	return (&walk{Inspector: in}).value(v)
}

// Plain shows a value, with a string as it is.
func (in Inspector) Plain(v script.Value) string {
	if goja.IsString(v) {
		return v.String()
	}
	return in.Value(v)
}

func (w *walk) value(v script.Value) string {
	w.parts++
	switch v := v.(type) {
	case nil:
		return "undefined"
	case *script.Object:
		return w.object(v)
	case *goja.Symbol:
		return "Symbol(" + v.String() + ")"
	case goja.String:
		return Quote(v.String())
	}
	switch {
	case goja.IsBigInt(v):
		return v.String() + "n"
	case goja.IsNumber(v) && v.ToFloat() == 0 && math.Signbit(v.ToFloat()):
		return "-0"
	}
	return v.String()
}

// Quote puts a string in the first kind of quote that it does not contain.
func Quote(s string) string {
	quote := "'"
	for _, other := range []string{"'", `"`, "`"} {
		if !strings.Contains(s, other) {
			quote = other
			break
		}
	}
	var text strings.Builder
	for _, r := range s {
		switch short := strings.IndexRune("\b\t\n\f\r", r); {
		case r == '\\' || r == rune(quote[0]):
			text.WriteString(`\` + string(r))
		case short >= 0:
			text.WriteString(`\` + "btnfr"[short:short+1])
		case r < ' ' || r >= 0x7f && r < 0xa0:
			fmt.Fprintf(&text, `\x%02X`, r)
		default:
			text.WriteRune(r)
		}
	}
	return quote + text.String() + quote
}

// A shape is an object taken apart for showing.
type shape struct {
	prefix  string // as "Map(2)"; for a function or a date, all there is to say
	leaf    bool   // no braces unless it has properties
	list    bool   // square brackets, and index properties are among the items
	items   func() []string
	numeric bool
}

func (w *walk) object(o *script.Object) string {
	if target := script.ProxyTarget(o); target != nil && w.Realm.InterfaceOf(o) == "" {
		return w.object(target)
	}
	if slices.Contains(w.path, o) {
		if !slices.Contains(w.circular, o) {
			w.circular = append(w.circular, o)
		}
		return fmt.Sprintf("[Circular *%d]", slices.Index(w.circular, o)+1)
	}
	if w.Platform != nil {
		if text, ok := w.Platform(o); ok {
			return text
		}
	}
	name := ConstructorName(o)
	s := w.shapeOf(o, name)
	keys := w.keys(o, s.list)
	level := len(w.path)
	switch {
	case s.leaf && (len(keys) == 0 || !w.Node):
		return s.prefix
	case len(keys) == 0 && s.items == nil:
		return w.join(s, nil, level)
	case level > w.Depth || w.parts > maxParts:
		return w.elided(name)
	}
	w.path, w.deepest = append(w.path, o), level
	var entries []string
	if s.items != nil {
		entries = s.items()
	}
	for _, key := range keys {
		entries = append(entries, w.property(o, key))
	}
	w.path = w.path[:level]
	text := w.join(s, entries, level)
	if i := slices.Index(w.circular, o); i >= 0 {
		return fmt.Sprintf("<ref *%d> %s", i+1, text)
	}
	return text
}

func (w *walk) elided(name string) string {
	switch {
	case w.Node && name == "":
		return "[Object: null prototype]"
	case w.Node:
		return "[" + name + "]"
	case name == "Object" || name == "":
		return "{…}"
	}
	return name
}

// ConstructorName is the name of an object's class, or "" if it has no prototype.
func ConstructorName(o *script.Object) string {
	if prototype := o.Prototype(); prototype != nil {
		if constructor, ok := prototype.Get("constructor").(*script.Object); ok {
			if name := stringProperty(constructor, "name"); name != "" {
				return name
			}
		}
		return "Object"
	}
	return ""
}

func stringProperty(o *script.Object, name string) string {
	if v := o.Get(name); v != nil && goja.IsString(v) {
		return v.String()
	}
	return ""
}

func (w *walk) keys(o *script.Object, list bool) []script.Value {
	var keys []script.Value
	if kind := script.KindOf(o); kind == script.ViewKind || kind == script.BoxedKind {
		return nil
	}
	for _, key := range o.Keys() {
		if _, err := strconv.ParseUint(key, 10, 32); err != nil || !list {
			keys = append(keys, w.Realm.String(key))
		}
	}
	for _, symbol := range o.Symbols() {
		keys = append(keys, symbol)
	}
	return keys
}

// property shows an accessor without calling it.
func (w *walk) property(o *script.Object, key script.Value) string {
	name := key.String()
	if _, ok := key.(*goja.Symbol); ok {
		name = "[" + w.value(key) + "]"
	} else if w.Node && !isIdentifier(name) {
		name = Quote(name)
	}
	value, getter, setter := w.Realm.OwnProperty(o, key)
	switch {
	case getter && setter:
		return name + ": [Getter/Setter]"
	case getter:
		return name + ": [Getter]"
	case setter:
		return name + ": [Setter]"
	}
	return name + ": " + w.value(value)
}

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return name != ""
}
