package script

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// loopFacts is what tells a busy-wait from a loop that does work.
type loopFacts struct {
	// escapes is set by a property store, or a call of anything but Math and the clock.
	escapes bool
	real    bool
	stepped []unistring.String // variables changed by ++, --, += or -=
}

func (w *rewriter) loopStatement(s ast.Statement) {
	switch s := s.(type) {
	case *ast.WhileStatement:
		w.turns(s, &s.Test, nil, &s.Body)
	case *ast.DoWhileStatement:
		w.turns(s, &s.Test, nil, &s.Body)
	case *ast.ForStatement:
		switch i := s.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			i.Expression = w.expression(i.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			w.bindings(i.List)
		case *ast.ForLoopInitializerLexicalDecl:
			w.bindings(i.LexicalDeclaration.List)
		}
		w.turns(s, &s.Test, &s.Update, &s.Body)
	case *ast.ForInStatement:
		s.Source = w.expression(s.Source)
		w.count(allocation)
		w.turns(s, nil, nil, &s.Body)
	case *ast.ForOfStatement:
		s.Source = w.expression(s.Source)
		w.count(iteration)
		w.turns(s, nil, nil, &s.Body)
	}
}

// turns rewrites what a loop repeats, and charges it all to one tick in the
// body. test is nil for a loop over keys or items.
func (w *rewriter) turns(loop ast.Statement, test, update *ast.Expression, body *ast.Statement) {
	outer, facts, exits, pauses := w.loop, &loopFacts{real: true}, w.exits, w.pauses
	w.loop = facts
	clockBound := test != nil && isComparison(*test) && readsClock(*test)
	braces := asBlock(*body)
	braced, at := braces == *body, loop.Idx0()
	if w.insertions != nil {
		at = (*body).Idx0()
	}
	b := w.inBlock(func() {
		w.count(branch)
		if test == nil {
			w.iteration(loop)
		}
		for _, e := range []*ast.Expression{test, update} {
			if e != nil {
				*e = w.expression(*e)
			}
		}
		w.declaring(loop, func() {
			if braced || w.insertions == nil {
				w.statement(braces)
			} else {
				w.statement(*body)
			}
		})
	})
	w.loop, outer.escapes = outer, outer.escapes || facts.escapes
	*body = braces
	if !w.metered {
		return
	}
	kind := plainSite
	if clockBound && !facts.escapes && w.exits == exits && w.pauses == pauses {
		kind = waitSite
	} else if test == nil || update != nil && *update != nil || testsAny(*test, facts.stepped) {
		b.progress = true
	}
	site := w.newSite(b, w.scope, kind)
	w.sites[site].inLoop = true
	if w.insertions != nil {
		*w.insertions = append(*w.insertions, insertion{site: site, at: at, beforeBody: true})
		return
	}
	braces.List = append(w.tickStatement(site, w.scope, at), braces.List...)
}

// iteration counts a for-in or for-of loop's step to its next key or item.
func (w *rewriter) iteration(loop ast.Statement) {
	item := aText
	if of, ok := loop.(*ast.ForOfStatement); ok {
		w.count(iteration)
		if w.guesses.of(of.Source) != aText {
			item = unknown
		}
		if of.Await {
			w.pause(true)
		}
	} else {
		w.count(enumeration)
	}
	switch into := loopInto(loop).(type) {
	case *ast.ForIntoVar:
		w.bindings([]*ast.Binding{into.Binding})
		w.guesses.declare(into.Binding.Target, item)
	case *ast.ForDeclaration:
		w.target(into.Target)
		w.guesses.declare(into.Target, item)
	case *ast.ForIntoExpression:
		w.target(into.Expression)
	}
}

func loopInto(loop ast.Node) ast.ForInto {
	switch loop := loop.(type) {
	case *ast.ForInStatement:
		return loop.Into
	case *ast.ForOfStatement:
		return loop.Into
	}
	return nil
}

func isComparison(e ast.Expression) bool {
	b, ok := e.(*ast.BinaryExpression)
	return ok && slices.Contains([]token.Token{token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL}, b.Operator)
}

// anyOperand reports whether match holds for an operand of a tree of operators.
func anyOperand(e ast.Expression, match func(ast.Expression) bool) bool {
	switch e := e.(type) {
	case *ast.BinaryExpression:
		return anyOperand(e.Left, match) || anyOperand(e.Right, match)
	case *ast.UnaryExpression:
		return anyOperand(e.Operand, match)
	}
	return match(e)
}

func readsClock(e ast.Expression) bool { return anyOperand(e, isClockRead) }

func testsAny(e ast.Expression, names []unistring.String) bool {
	return anyOperand(e, func(operand ast.Expression) bool { return slices.Contains(names, identifier(operand)) })
}

// isClockRead matches the usual spellings: x.now(), new Date and new Date().getTime().
func isClockRead(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.NewExpression:
		return identifier(e.Callee) == "Date" && len(e.ArgumentList) == 0
	case *ast.CallExpression:
		dot, ok := e.Callee.(*ast.DotExpression)
		return ok && (dot.Identifier.Name == "now" || isClockRead(dot.Left))
	}
	return false
}

// identifier is the name of e, if e is just a name.
func identifier(e ast.Expression) unistring.String {
	if i, ok := e.(*ast.Identifier); ok {
		return i.Name
	}
	return ""
}
