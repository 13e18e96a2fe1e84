package script

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"miniagent/scheduler/timeline"
)

// A Source is script text and where it came from.
type Source struct {
	// URL is the script's own, or its document's if it is inline.
	URL string
	// Text is empty for an external module, which the realm fetches itself.
	Text   string
	Inline bool
	// Line and Column are where an inline script starts in its document, or 0.
	Line, Column int
	// Markup says that the document's own markup, not script, asked for it.
	Markup bool
}

// RunScript compiles and runs a classic script, and reports its exception.
func (r *Realm) RunScript(s Source) bool {
	at := timeline.Location{URL: s.URL, Line: max(s.Line, 1), Column: max(s.Column, 1)}
	return r.Enter(Entry{Name: s.URL, Type: timeline.ClassicScript, At: at}, func() { r.Evaluate(s) })
}

// Evaluate returns a classic script's value, and lets its exception through.
// Use it inside Enter or a member's function.
func (r *Realm) Evaluate(s Source) (result Value) {
	tree, err := goja.Parse(s.URL, strings.Repeat("\n", max(s.Line-1, 0))+s.Text, parser.WithDisableSourceMaps)
	r.Check(err)
	program, err := goja.CompileAST(tree, false)
	r.Check(err)
	r.holdingJobs(func() { result, err = r.VM.RunProgram(program) })
	r.Check(err)
	return result
}

// CompileFunction makes a function whose body is s, as for an event handler
// attribute or a CommonJS module. Names that it does not declare are looked up
// in scopes, last first, and then in the global object. It throws a SyntaxError.
func (r *Realm) CompileFunction(s Source, name string, parameters []string, scopes ...*Object) *Callback {
	var prefix strings.Builder
	prefix.WriteString("(function(){")
	args := make([]Value, len(scopes))
	for i, scope := range scopes {
		prefix.WriteString("with(this[" + r.Int(i).String() + "])")
		args[i] = scope
	}
	s.Text = prefix.String() + "return function(" + strings.Join(parameters, ", ") + ") {" + s.Text + "\n}})"
	f := r.Callback(r.Callback(r.Evaluate(s)).Invoke(r.NewArray(args)))
	r.nameFunction(f.Object, name, len(parameters))
	return f
}
