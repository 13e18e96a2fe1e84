package webapi

import (
	"math"
	"slices"

	"golang.org/x/net/html/atom"

	"miniagent/agent/script"
	"miniagent/dom"
)

func valueMember() script.Member {
	return checkedAttribute("value", ofNode((*dom.Node).Value), func(_ *Global, n *dom.Node, v script.Value) error {
		if n.Tag == atom.Input || n.Tag == atom.Textarea {
			return n.SetValue(nullAsEmpty(v))
		}
		return n.SetValue(script.ToString(v))
	})
}

func defaultTextMember() script.Member {
	return nodeAttribute("defaultValue", (*dom.Node).DefaultText, (*dom.Node).SetDefaultText)
}

// submitterMembers are those that a button and an input share.
func submitterMembers() []script.Member {
	override := func(name string, keywords ...string) script.Member {
		attribute := dom.LowerASCII(name)
		return reflectWith(name, attribute, func(n *dom.Node) string {
			if !n.HasAttr(attribute) {
				return ""
			}
			return n.Keyword(attribute, keywords[0], keywords...)
		})
	}
	return append(validationMembers(),
		actionMember("formAction"), override("formEnctype", dom.Enctypes...), override("formMethod", "get", "post", "dialog"),
		reflectBool("formNoValidate"), reflectString("formTarget"),
		reflectElement("popoverTargetElement", "popovertarget"), reflectKeyword("popoverTargetAction", "toggle", "show", "hide"))
}

func buttonMembers() []script.Member {
	return append(submitterMembers(), reflectWith("type", "type", (*dom.Node).ButtonType), reflectElement("commandForElement", "commandfor"))
}

// https://html.spec.whatwg.org/multipage/input.html#the-input-element
func inputMembers() []script.Member {
	step := func(name string, sign int) script.Member {
		return domAction(name, 0, func(_ *Global, n *dom.Node, c script.Call) error {
			count := 1
			if c.Has(0) {
				count = c.Int(0)
			}
			value, err := n.Stepped(sign * count)
			if err != nil {
				return err
			}
			return n.SetValue(value)
		})
	}
	size := positive(20)
	size.throws = true
	return slices.Concat(submitterMembers(), textControlMembers(), []script.Member{
		reflectWith("type", "type", (*dom.Node).InputType),
		reflectStringAs("defaultValue", "value"), reflectBoolAs("defaultChecked", "checked"), reflectURL("src"),
		reflectInt("size", size), reflectInt("width", unsigned(0)), reflectInt("height", unsigned(0)),
		nodeAttribute("checked", func(n *dom.Node) bool { return n.Has(dom.Checked) }, (*dom.Node).SetChecked),
		nodeAttribute("indeterminate", func(n *dom.Node) bool { return n.Has(dom.Indeterminate) },
			func(n *dom.Node, on bool) { n.SetState(dom.Indeterminate, on) }),
		checkedAttribute("valueAsNumber", ofNode((*dom.Node).ValueAsNumber), func(_ *Global, n *dom.Node, number float64) error {
			if math.IsInf(number, 0) {
				return &dom.Exception{Name: "TypeError", Message: "The value provided is infinite."}
			}
			return n.SetValueAsNumber(number)
		}),
		checkedAttribute("valueAsDate", func(g *Global, n *dom.Node) *script.Object {
			if at := n.ValueAsTime(); !math.IsNaN(at) {
				return g.Realm.NewBuiltin("Date", g.Realm.Float(at))
			}
			return nil
		}, setValueAsDate),
		step("stepUp", 1), step("stepDown", -1),
		nodeLink("list", func(n *dom.Node) *dom.Node {
			if list := n.AttrElement("list"); list.Is(atom.Datalist) {
				return list
			}
			return nil
		}),
		script.Attribute("files", inputFiles, func(g *Global, _ *dom.Node, _ script.Value) { g.lacks("setting HTMLInputElement.files") }),
		script.Action("showPicker", 0, func(g *Global, _ *dom.Node, _ script.Call) { g.lacks("HTMLInputElement.showPicker") }),
	})
}

func setValueAsDate(_ *Global, n *dom.Node, v script.Value) error {
	if script.IsNullish(v) {
		return n.SetValueAsTime(math.NaN())
	}
	if date, ok := v.(*script.Object); !ok || script.KindOf(date) != script.DateKind {
		return &dom.Exception{Name: "TypeError", Message: "The provided value is not a Date."}
	}
	return n.SetValueAsTime(v.ToFloat())
}

func inputFiles(g *Global, n *dom.Node) *script.Object {
	if n.InputType() != "file" {
		return nil
	}
	return keptObject("files", func(g *Global, _ *dom.Node) *script.Object {
		return g.Realm.Wrap("FileList", dom.StaticCollection(nil))
	})(g, n)
}

// No file is ever chosen, so a FileList is an empty collection.
func fileListInterface() script.Interface {
	return script.Interface{Name: "FileList", Members: collectionMembers()}
}

func textAreaMembers() []script.Member {
	return slices.Concat(validationMembers(), textControlMembers(), []script.Member{
		fixed("type", "textarea"), defaultTextMember(), reflectInt("cols", positive(20)), reflectInt("rows", positive(2)),
		nodeGetter("textLength", func(n *dom.Node) int { return dom.TextLength(n.Value()) }),
	})
}

// A textSelection is what is selected in a text control.
type textSelection struct {
	start, end int
	direction  string
}

func selectionOf(n *dom.Node) (s textSelection) {
	s.start, s.end, s.direction = n.SelectionRange()
	return s
}

func checkSelectable(n *dom.Node) error {
	if n.HasSelectionAPI() {
		return nil
	}
	return &dom.Exception{Name: "InvalidStateError", Message: "The input element's type ('" + n.InputType() + "') does not support selection."}
}

func (s textSelection) applyTo(n *dom.Node) error {
	err := checkSelectable(n)
	if err == nil {
		n.SetSelectionRange(s.start, s.end, s.direction)
	}
	return err
}

func selectionPart[R, V any](name string, get func(textSelection) R, set func(*textSelection, V)) script.Member {
	return checkedAttribute(name, func(g *Global, n *dom.Node) script.Value {
		if !n.HasSelectionAPI() {
			return script.Null()
		}
		return g.Realm.VM.ToValue(get(selectionOf(n)))
	}, func(_ *Global, n *dom.Node, v V) error {
		s := selectionOf(n)
		set(&s, v)
		return s.applyTo(n)
	})
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
func textControlMembers() []script.Member {
	length := intRange{greatest: math.MaxInt32, fallback: -1, throws: true}
	return []script.Member{
		valueMember(), reflectInt("maxLength", length), reflectInt("minLength", length),
		selectionPart("selectionStart", func(s textSelection) int { return s.start },
			func(s *textSelection, start uint32) { s.start, s.end = int(start), max(s.end, int(start)) }),
		selectionPart("selectionEnd", func(s textSelection) int { return s.end }, func(s *textSelection, end uint32) { s.end = int(end) }),
		selectionPart("selectionDirection", func(s textSelection) string { return s.direction },
			func(s *textSelection, direction string) { s.direction = direction }),
		nodeCommand("select", func(n *dom.Node) {
			if n.IsTextControl() {
				n.SetSelectionRange(0, math.MaxInt32, "")
				n.Focus(dom.FocusOptions{PreventScroll: true})
			}
		}),
		domAction("setSelectionRange", 2, func(_ *Global, n *dom.Node, c script.Call) error {
			return textSelection{c.Uint(0), c.Uint(1), c.StringOr(2, "")}.applyTo(n)
		}),
		domAction("setRangeText", 1, func(_ *Global, n *dom.Node, c script.Call) error {
			replacement, s, mode := c.String(0), selectionOf(n), "preserve"
			if len(c.Args) > 1 {
				s.start, s.end = c.Uint(1), c.Uint(2)
			}
			if c.Has(3) {
				mode = c.Enum(3, "SelectionMode", "select", "start", "end", "preserve")
			}
			c.Check(checkSelectable(n))
			return n.SetRangeText(replacement, s.start, s.end, mode)
		}),
	}
}
