package inspect

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/script"
)

func (w *walk) shapeOf(o *script.Object, name string) shape {
	switch kind := script.KindOf(o); kind {
	case script.ArrayKind:
		return w.array(o, name)
	case script.ViewKind:
		if content, _ := w.Realm.Bytes(o); name == "Buffer" {
			return shape{prefix: "<Buffer " + hexBytes(content) + ">", leaf: true}
		}
		if name != "DataView" {
			return w.array(o, name)
		}
	case script.MapKind, script.SetKind:
		return w.collection(o, name, kind == script.MapKind)
	case script.FunctionKind:
		return shape{prefix: w.function(o, name), leaf: true}
	case script.ErrorKind:
		return shape{prefix: w.errorText(o), leaf: true}
	case script.DateKind:
		if date, valid := o.Export().(time.Time); valid && w.Node {
			return shape{prefix: date.UTC().Format("2006-01-02T15:04:05.000Z"), leaf: true}
		}
		return shape{prefix: o.String(), leaf: true}
	case script.RegExpKind:
		return shape{prefix: o.String(), leaf: true}
	case script.BoxedKind:
		format := "%s {%s}"
		if w.Node {
			format = "[%s: %s]"
		}
		return shape{prefix: fmt.Sprintf(format, name, w.value(w.Realm.VM.ToValue(o.Export()))), leaf: true}
	case script.PromiseKind:
		return shape{prefix: name, items: func() []string { return []string{w.promise(o.Export().(*goja.Promise))} }}
	case script.BufferKind:
		content, _ := w.Realm.Bytes(o)
		return shape{prefix: name, items: func() []string {
			return []string{"[Uint8Contents]: <" + hexBytes(content) + ">", "byteLength: " + strconv.Itoa(len(content))}
		}}
	case script.WeakKind:
		return shape{prefix: name, items: func() []string { return []string{"<items unknown>"} }}
	}
	return shape{prefix: w.className(o, name)}
}

func (w *walk) className(o *script.Object, name string) string {
	tag := o.GetSymbol(goja.SymToStringTag)
	switch {
	case name == "" && w.Node:
		return "[Object: null prototype]"
	case tag != nil && goja.IsString(tag) && tag.String() != name && w.Node:
		return name + " [" + tag.String() + "]"
	case name == "Object":
		return ""
	}
	return name
}

func (w *walk) array(o *script.Object, name string) shape {
	length := 0
	if v := o.Get("length"); v != nil {
		length = int(v.ToInteger())
	}
	s := shape{list: true, numeric: true}
	if name != "Array" {
		s.prefix = fmt.Sprintf("%s(%d)", name, length)
	}
	if length == 0 {
		return s
	}
	for i := range min(length, maxItems) {
		item := o.GetIdx(int64(i))
		s.numeric = s.numeric && item != nil && (goja.IsNumber(item) || goja.IsBigInt(item))
	}
	s.items = func() []string {
		var items []string
		i := 0
		for ; i < length && len(items) < maxItems; i++ {
			if item := o.GetIdx(int64(i)); item != nil {
				items = append(items, w.value(item))
				continue
			}
			next := nextIndex(o, i, length)
			items, i = append(items, "<"+countOf(next-i, "empty item")+">"), next-1
		}
		return withRest(items, length-i)
	}
	return s
}

// nextIndex finds the end of a run of holes, however long it is.
func nextIndex(array *script.Object, after, length int) int {
	for _, key := range array.Keys() {
		if i, err := strconv.Atoi(key); err == nil && i > after {
			return i
		}
	}
	return length
}

func (w *walk) collection(o *script.Object, name string, pairs bool) shape {
	members := w.Realm.Members(o)
	size := len(members)
	if pairs {
		size /= 2
	}
	s := shape{prefix: fmt.Sprintf("%s(%d)", name, size)}
	if size == 0 {
		return s
	}
	s.items = func() []string {
		var items []string
		for i := range min(size, maxItems) {
			if pairs {
				items = append(items, w.value(members[2*i])+" => "+w.value(members[2*i+1]))
			} else {
				items = append(items, w.value(members[i]))
			}
		}
		return withRest(items, size-len(items))
	}
	return s
}

func hexBytes(content []byte) string {
	const most = 50
	if len(content) <= most {
		return fmt.Sprintf("% x", content)
	}
	return fmt.Sprintf("% x %s%s", content[:most], restMark, countOf(len(content)-most, "more byte"))
}

const restMark = "... "

func withRest(items []string, rest int) []string {
	if rest > 0 {
		items = append(items, restMark+countOf(rest, "more item"))
	}
	return items
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func (w *walk) function(f *script.Object, kind string) string {
	name := stringProperty(f, "name")
	source := w.Realm.FunctionSource(f)
	class := strings.HasPrefix(source, "class ") || strings.HasPrefix(source, "class{")
	switch {
	case !w.Node && class:
		return "class " + name
	case !w.Node:
		return "ƒ " + name + "()"
	case class:
		text := "[class " + cmp.Or(name, "(anonymous)")
		if parent := f.Prototype(); parent != nil && stringProperty(parent, "name") != "" {
			text += " extends " + stringProperty(parent, "name")
		}
		return text + "]"
	case name == "":
		return "[" + kind + " (anonymous)]"
	}
	return "[" + kind + ": " + name + "]"
}

// errorText gives the stack of an error that was logged by itself, and only
// the summary of one inside another value.
func (w *walk) errorText(e *script.Object) string {
	summary := cmp.Or(stringProperty(e, "name"), "Error")
	if message := stringProperty(e, "message"); message != "" {
		summary += ": " + message
	}
	if len(w.path) > 0 {
		if w.Node {
			return "[" + summary + "]"
		}
		return summary
	}
	for line := range strings.SplitSeq(stringProperty(e, "stack"), "\n") {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "at ") {
			summary += "\n    " + line
		}
	}
	return summary
}

func (w *walk) promise(p *goja.Promise) string {
	switch {
	case p.State() == goja.PromiseStatePending:
		return "<pending>"
	case p.State() == goja.PromiseStateRejected && w.Node:
		return "<rejected> " + w.value(p.Result())
	case p.State() == goja.PromiseStateRejected:
		return "<rejected>: " + w.value(p.Result())
	case w.Node:
		return w.value(p.Result())
	}
	return "<fulfilled>: " + w.value(p.Result())
}
