package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
)

// An insertion is a tick for code that has to stay text. A direct eval works
// only through goja's own function, which takes no syntax tree.
type insertion struct {
	site int
	at   file.Idx
	// beforeBody is for a loop's body, where only one statement may stand.
	beforeBody bool
}

func (j job) compileEval() *unit {
	u := j.newUnit()
	tree := u.parse(j.Text)
	if tree == nil {
		return u
	}
	var insertions []insertion
	(&rewriter{unit: u, mode: u.mode, insertions: &insertions}).program(tree)
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })

	var text strings.Builder
	done := 0
	for _, i := range insertions {
		if j.Text == "" {
			break
		}
		// The tree leaves out the parentheses that may open a statement.
		before := j.Text[done:max(done, int(i.at)-1)]
		trimmed := strings.TrimRight(before, "( \t\r\n")
		if open := strings.IndexByte(before[len(trimmed):], '('); open >= 0 {
			before = before[:len(trimmed)+open]
		}
		text.WriteString(before)
		done += len(before)
		if i.beforeBody {
			fmt.Fprintf(&text, " if(!true[%q][%d]);else ", u.handle, i.site)
		} else {
			fmt.Fprintf(&text, " var{}=true[%q][%d];", u.handle, i.site)
		}
	}
	u.rewritten, u.needsProperty = text.String()+j.Text[done:], true
	if u.parse(u.rewritten) != nil {
		u.finish(nil)
	}
	return u
}

// meterEval returns the text to give to eval. Text that does not parse by
// itself goes as it is, for eval to judge in its context.
func (r *Realm) meterEval(v Value) Value {
	text, ok := v.(goja.String)
	if !ok {
		return v
	}
	u := compile(job{Source: Source{Text: text.String()}, mode: mode{metered: true}, goal: evalGoal})
	if u.err != nil {
		return v
	}
	r.instance(u)
	return r.String(u.rewritten)
}

// indirectEval stands for eval where script takes it as a value.
func (r *Realm) indirectEval(v Value) Value {
	original := r.intrinsic("eval")
	if v != Value(original) {
		return v
	}
	if r.meteredEval == nil {
		call := r.Callback(original)
		r.meteredEval = r.NewFunction("eval", 1, func(c goja.FunctionCall) Value {
			return call.Invoke(nil, r.meterEval(c.Argument(0)))
		})
	}
	return r.meteredEval
}

// replaceFunctionConstructor has the functions that a constructor makes from
// text compiled as scripts are. keyword is "function" or another kind.
func (r *Realm) replaceFunctionConstructor(keyword string) *Object {
	prototype := r.evaluateOwn("(" + keyword + "(){})").(*Object).Prototype()
	original := prototype.Get("constructor").(*Object)
	constructor := r.VM.ToValue(func(c goja.ConstructorCall) *Object {
		parts := Call{Args: c.Arguments}.Strings(0)
		body := ""
		if last := len(parts) - 1; last >= 0 {
			parts, body = parts[:last], parts[last]
		}
		f := r.Evaluate(Source{Text: "(" + keyword + " anonymous(" + strings.Join(parts, ",") + "\n) {\n" + body + "\n})"})
		made, ok := f.(*Object)
		if !ok {
			r.throwSyntaxError(&syntaxError{message: "Unexpected end of function body"})
		}
		if c.NewTarget != nil {
			r.Check(made.SetPrototype(c.This.Prototype()))
		}
		return made
	}).(*Object)
	r.nameFunction(constructor, original.Get("name").String(), 1)
	must(constructor.DefineDataProperty("prototype", prototype, no, no, no))
	r.replace(prototype, "constructor", constructor)
	return constructor
}
