package script

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// taggedCall turns a tagged template into a plain call. goja makes a new list of
// strings each time, which a WeakMap tells from the last. Libraries such as Lit
// know a template by that list, so each place in the source gets one to keep.
func (w *rewriter) taggedCall(e *ast.TemplateLiteral) ast.Expression {
	at := e.OpenQuote
	strings := &ast.TemplateLiteral{OpenQuote: at, CloseQuote: e.CloseQuote, Elements: e.Elements}
	strings.Tag = w.helper("strings").(*ast.CallExpression).Callee
	place := func() ast.Expression { return &ast.NumberLiteral{Idx: at, Value: int64(at)} }
	for range e.Expressions {
		strings.Expressions = append(strings.Expressions, place())
	}
	kept := &ast.BinaryExpression{Operator: token.COALESCE, Left: w.helper("template", place()), Right: w.helper("template", place(), strings)}
	return &ast.CallExpression{Callee: e.Tag, LeftParenthesis: at, ArgumentList: append([]ast.Expression{kept}, e.Expressions...), RightParenthesis: e.CloseQuote}
}

// keptTemplate gives the strings for a place, after keeping them if they are given too.
func keptTemplate(c goja.FunctionCall) Value {
	in, place := c.This.Export().(*instance), c.Argument(0).ToInteger()
	if len(c.Arguments) > 1 {
		if in.templates == nil {
			in.templates = map[int64]Value{}
		}
		in.templates[place] = c.Argument(1)
	}
	return orUndefined(in.templates[place])
}
