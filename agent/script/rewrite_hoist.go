package script

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// hoist gives a function that sloppy code declares in a block the variable that
// browsers give it, which goja does not. The block's own binding hides that
// variable, so a setter declared outside the block assigns to it.
//
// https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics
func (w *rewriter) hoist(f *ast.FunctionLiteral) []ast.Statement {
	scope, name := w.scope, *f.Name
	if scope.strict || len(scope.lexical) < 2 || f.Async || f.Generator || scope.declaresLexically(name.Name.String()) {
		return nil
	}
	if !slices.ContainsFunc(scope.hoisted, func(i ast.Identifier) bool { return i.Name == name.Name }) {
		scope.hoisted = append(scope.hoisted, name)
	}
	set := &ast.CallExpression{Callee: setterOf(name), ArgumentList: []ast.Expression{&name}}
	return []ast.Statement{&ast.ExpressionStatement{Expression: set}}
}

func setterOf(name ast.Identifier) *ast.Identifier {
	return &ast.Identifier{Name: "%set " + name.Name, Idx: name.Idx}
}

// hoistedDeclarations declares the variables and setters that hoist needs.
func hoistedDeclarations(scope *functionScope, declarations *[]*ast.VariableDeclaration) (setters []ast.Statement) {
	for _, name := range scope.hoisted {
		*declarations = append(*declarations, &ast.VariableDeclaration{Var: name.Idx, List: []*ast.Binding{{Target: &name}}})
		value := &ast.Identifier{Name: "%value", Idx: name.Idx}
		setters = append(setters, &ast.FunctionDeclaration{Function: &ast.FunctionLiteral{
			Function: name.Idx, Name: setterOf(name),
			ParameterList: &ast.ParameterList{List: []*ast.Binding{{Target: value}}},
			Body:          asBlock(assignment(name, value)),
		}})
	}
	return setters
}

// declaresLexically reports whether a variable of this name would clash with a
// parameter, or with a let, const or class around the current block.
func (s *functionScope) declaresLexically(name string) bool {
	var names []string
	if s.parameters != nil {
		names = appendBoundNames(appendBindings(names, s.parameters.List), s.parameters.Rest)
	}
	for _, n := range s.lexical {
		switch n := n.(type) {
		case *ast.BlockStatement:
			names = appendLexicalNames(names, n.List)
		case *ast.SwitchStatement:
			for _, c := range n.Body {
				names = appendLexicalNames(names, c.Consequent)
			}
		case *ast.CatchStatement:
			if _, pattern := n.Parameter.(ast.Pattern); pattern {
				names = appendBoundNames(names, n.Parameter)
			}
		case *ast.ForStatement:
			if d, ok := n.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
				names = appendBindings(names, d.LexicalDeclaration.List)
			}
		default:
			if d, ok := loopInto(n).(*ast.ForDeclaration); ok {
				names = appendBoundNames(names, d.Target)
			}
		}
	}
	return slices.Contains(names, name)
}

func appendLexicalNames(names []string, list []ast.Statement) []string {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.LexicalDeclaration:
			names = appendBindings(names, s.List)
		case *ast.ClassDeclaration:
			names = appendBoundNames(names, s.Class.Name)
		}
	}
	return names
}

func appendBindings(names []string, list []*ast.Binding) []string {
	for _, b := range list {
		names = appendBoundNames(names, b.Target)
	}
	return names
}

func appendBoundNames(names []string, target ast.Expression) []string {
	switch t := target.(type) {
	case *ast.Identifier:
		return append(names, t.Name.String())
	case *ast.AssignExpression:
		return appendBoundNames(names, t.Left)
	case *ast.PropertyShort:
		return appendBoundNames(names, &t.Name)
	case *ast.PropertyKeyed:
		return appendBoundNames(names, t.Value)
	case *ast.ArrayPattern:
		for _, e := range t.Elements {
			names = appendBoundNames(names, e)
		}
		return appendBoundNames(names, t.Rest)
	case *ast.ObjectPattern:
		for _, p := range t.Properties {
			names = appendBoundNames(names, p)
		}
		return appendBoundNames(names, t.Rest)
	}
	return names
}
