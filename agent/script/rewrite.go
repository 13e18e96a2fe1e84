package script

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// A rewriter walks a syntax tree before it is compiled. goja cannot count what
// it runs, so the rewriter counts the operations of each block and puts a tick
// at its start. It also routes a few expressions through the realm's helpers,
// and notes which builtins the code may use.
type rewriter struct {
	*unit
	mode
	block *block
	scope *functionScope
	// exits and pauses count the jumps and the awaits or yields met so far.
	exits, pauses int
	loop          *loopFacts
	inWith        bool
	guesses       guesses
	// alias names a local constant with the value of the handle, if one is in scope.
	alias   unistring.String
	uses    int // of the handle, under either name
	imports map[unistring.String]bool
	// insertions, if not nil, takes the ticks as text and the tree is discarded.
	insertions *[]insertion
}

// A functionScope is the function, or the top level, that is being walked.
type functionScope struct {
	index      int32
	strict     bool
	topLevel   bool
	awaits     bool
	parameters *ast.ParameterList
	// lexical holds the enclosing constructs that may declare names, outermost first.
	lexical []ast.Node
	hoisted []ast.Identifier
}

func (w *rewriter) count(class opClass) {
	w.block.counts[class]++
	w.sizes[w.scope.index]++
}

func (w *rewriter) program(p *ast.Program) {
	p.Body = w.body(&functionScope{topLevel: true}, 1, p.Body, &p.DeclarationList)
	for _, declaration := range p.DeclarationList {
		for _, binding := range declaration.List {
			w.declared = appendBoundNames(w.declared, binding.Target)
		}
	}
	for _, s := range p.Body {
		if f, ok := s.(*ast.FunctionDeclaration); ok {
			w.declared = append(w.declared, f.Function.Name.Name.String())
		}
	}
}

// inFunction runs walk with a new scope and block, and returns that block.
func (w *rewriter) inFunction(scope *functionScope, walk func()) *block {
	outer, exits, pauses, loop := w.scope, w.exits, w.pauses, w.loop
	scope.index, scope.strict = int32(len(w.sizes)), scope.strict || outer != nil && outer.strict
	w.sizes = append(w.sizes, 1)
	w.scope, w.loop = scope, &loopFacts{}
	defer w.guesses.forgetSince(len(w.guesses.shadowed))
	b := w.inBlock(func() {
		if list := scope.parameters; list != nil {
			w.bindings(list.List)
			w.target(list.Rest)
			if len(list.List) > 1 && isIndexName(identifier(list.List[1].Target)) {
				w.guesses.declare(list.List[1].Target, aNumber)
			}
		}
		walk()
	})
	w.scope, w.exits, w.pauses, w.loop = outer, exits, pauses, loop
	return b
}

// isIndexName matches the usual names for the second parameter of an array's callback.
func isIndexName(name unistring.String) bool { return name == "i" || name == "j" || name == "index" }

func (w *rewriter) inBlock(walk func()) *block {
	outer, b := w.block, &block{}
	w.block = b
	walk()
	w.block = outer
	return b
}

// body rewrites the statements of a function or a program.
func (w *rewriter) body(scope *functionScope, at file.Idx, list []ast.Statement, declarations *[]*ast.VariableDeclaration) []ast.Statement {
	directives := 0
	for _, s := range list {
		literal, ok := statementExpression(s).(*ast.StringLiteral)
		if !ok {
			break
		}
		scope.strict = scope.strict || literal.Value == "use strict"
		directives++
	}
	rest := list[directives:]
	scope.lexical = []ast.Node{&ast.BlockStatement{List: rest}}
	var rewritten []ast.Statement
	var alias []ast.Statement
	b := w.inFunction(scope, func() {
		alias = w.withAlias(at, func() { rewritten = w.statements(rest) })
	})
	if w.insertions != nil && len(rest) > 0 {
		at = rest[0].Idx0()
	}
	var tick []ast.Statement
	if w.metered && (w.insertions == nil || len(rest) > 0) {
		tick = w.tickStatement(w.newSite(b, scope, entrySite), scope, at)
	}
	return slices.Concat(list[:directives], alias, tick, hoistedDeclarations(scope, declarations), rewritten)
}

// withAlias has the ticks within an outermost function go through a constant of
// its own, which is quicker to find than a global. It returns the declaration.
func (w *rewriter) withAlias(at file.Idx, walk func()) []ast.Statement {
	if w.scope.topLevel || w.alias != "" || w.inWith || w.insertions != nil {
		walk()
		return nil
	}
	handle, uses := w.helpers(at), w.uses
	w.alias = "%"
	walk()
	if w.alias = ""; w.uses == uses {
		return nil
	}
	return []ast.Statement{constant("%", handle, at)}
}

func constant(name unistring.String, value ast.Expression, at file.Idx) ast.Statement {
	binding := &ast.Binding{Target: &ast.Identifier{Name: name, Idx: at}, Initializer: value}
	return &ast.LexicalDeclaration{Idx: at, Token: token.CONST, List: []*ast.Binding{binding}}
}

func statementExpression(s ast.Statement) ast.Expression {
	if e, ok := s.(*ast.ExpressionStatement); ok {
		return e.Expression
	}
	return nil
}

// statements rewrites a list. What follows a statement that may jump or pause
// is a block of its own.
func (w *rewriter) statements(list []ast.Statement) []ast.Statement {
	out := make([]ast.Statement, 0, len(list))
	for i, s := range list {
		if w.detailed && w.insertions == nil && isStep(s) {
			out = append(out, w.tickStatement(w.newSite(&block{}, w.scope, lineSite), w.scope, s.Idx0())...)
		}
		exits, pauses := w.exits, w.pauses
		w.statement(s)
		out = append(out, s)
		if f, ok := s.(*ast.FunctionDeclaration); ok {
			out = append(out, w.hoist(f.Function)...)
		}
		if rest := list[i+1:]; len(rest) > 0 && (w.exits > exits || w.pauses > pauses) {
			return append(out, w.region(rest, w.pauses > pauses)...)
		}
	}
	return out
}

func isStep(s ast.Statement) bool {
	switch s.(type) {
	case *ast.FunctionDeclaration, *ast.BlockStatement, *ast.EmptyStatement, *ast.TryStatement:
		return false
	}
	return true
}

// region rewrites statements that may not run when those before them do.
func (w *rewriter) region(list []ast.Statement, needsTick bool) []ast.Statement {
	if len(list) == 0 {
		return list
	}
	at := list[0].Idx0()
	b := w.inBlock(func() { list = w.statements(list) })
	if !w.metered || !needsTick && !b.worthATick() {
		w.block.absorb(b)
		return list
	}
	return append(w.tickStatement(w.newSite(b, w.scope, plainSite), w.scope, at), list...)
}

// branch rewrites the statement that an if runs.
func (w *rewriter) branch(s ast.Statement) ast.Statement {
	if s == nil {
		return nil
	}
	if _, braced := s.(*ast.BlockStatement); !braced && w.insertions != nil {
		w.block.absorb(w.inBlock(func() { w.statement(s) }))
		return s
	}
	b := asBlock(s)
	w.declaring(b, func() { b.List = w.region(b.List, false) })
	return b
}

func asBlock(s ast.Statement) *ast.BlockStatement {
	if b, ok := s.(*ast.BlockStatement); ok {
		return b
	}
	return &ast.BlockStatement{LeftBrace: s.Idx0(), RightBrace: s.Idx0(), List: []ast.Statement{s}}
}

func (w *rewriter) declaring(n ast.Node, walk func()) {
	scope := w.scope
	scope.lexical = append(scope.lexical, n)
	walk()
	scope.lexical = scope.lexical[:len(scope.lexical)-1]
}

func (w *rewriter) statement(s ast.Statement) {
	switch s := s.(type) {
	case *ast.ExpressionStatement:
		s.Expression = w.discard(w.expression(s.Expression))
	case *ast.VariableStatement:
		w.bindings(s.List)
	case *ast.LexicalDeclaration:
		w.bindings(s.List)
	case *ast.FunctionDeclaration:
		w.function(s.Function)
	case *ast.ClassDeclaration:
		w.class(s.Class)
	case *ast.BlockStatement:
		w.declaring(s, func() { s.List = w.statements(s.List) })
	case *ast.IfStatement:
		w.count(branch)
		s.Test = w.expression(s.Test)
		s.Consequent, s.Alternate = w.branch(s.Consequent), w.branch(s.Alternate)
	case *ast.SwitchStatement:
		w.switchStatement(s)
	case *ast.TryStatement:
		w.tryStatement(s)
	case *ast.ReturnStatement:
		s.Argument = w.expression(s.Argument)
		w.exits++
	case *ast.ThrowStatement:
		s.Argument = w.expression(s.Argument)
		w.exits++
	case *ast.BranchStatement:
		w.exits++
	case *ast.LabelledStatement:
		w.statement(s.Statement)
	case *ast.WithStatement:
		s.Object = w.expression(s.Object)
		outer := w.inWith
		w.inWith = true
		w.statement(s.Body)
		w.inWith = outer
	default:
		w.loopStatement(s)
	}
}

func (w *rewriter) switchStatement(s *ast.SwitchStatement) {
	s.Discriminant = w.expression(s.Discriminant)
	w.count(branch)
	w.count(branch)
	w.declaring(s, func() {
		for _, c := range s.Body {
			c.Test = w.expression(c.Test)
			// One case of many runs far less than half of the time.
			c.Consequent = w.region(c.Consequent, len(s.Body) > 2)
		}
	})
}

func (w *rewriter) tryStatement(s *ast.TryStatement) {
	w.statement(s.Body)
	if c := s.Catch; c != nil {
		w.target(c.Parameter)
		w.declaring(c, func() {
			w.declaring(c.Body, func() { c.Body.List = w.region(c.Body.List, true) })
		})
	}
	if s.Finally != nil {
		w.statement(s.Finally)
	}
}

func (w *rewriter) bindings(list []*ast.Binding) {
	for _, b := range list {
		w.target(b.Target)
		value := w.guesses.of(b.Initializer)
		if driver := w.replaceDriver(b.Initializer); driver != nil {
			b.Initializer = driver
		} else if b.Initializer != nil {
			w.count(arithmetic)
			b.Initializer = w.expression(b.Initializer)
		}
		w.guesses.declare(b.Target, value)
	}
}

func (w *rewriter) function(f *ast.FunctionLiteral) *functionScope {
	w.count(closure)
	f.Source = w.restore(f.Source)
	if f.Async || f.Generator {
		w.mention("async function")
	}
	scope := &functionScope{parameters: f.ParameterList}
	f.Body.List = w.body(scope, f.Idx0(), f.Body.List, &f.DeclarationList)
	return scope
}

func (w *rewriter) arrow(f *ast.ArrowFunctionLiteral) {
	w.count(closure)
	f.Source = w.restore(f.Source)
	scope := &functionScope{parameters: f.ParameterList}
	switch body := f.Body.(type) {
	case *ast.BlockStatement:
		body.List = w.body(scope, f.Start, body.List, &f.DeclarationList)
	case *ast.ExpressionBody:
		b := w.inFunction(scope, func() { body.Expression = w.expression(body.Expression) })
		if w.detailed && w.insertions == nil {
			body.Expression = sequence(w.tick(w.newSite(&block{}, scope, lineSite), body.Expression.Idx0()), body.Expression)
		}
		if w.metered && w.insertions == nil {
			body.Expression = sequence(w.tick(w.newSite(b, scope, entrySite), f.Start), body.Expression)
		}
	}
}

func (w *rewriter) class(c *ast.ClassLiteral) {
	c.Source = w.restore(c.Source)
	strict := w.scope.strict
	w.scope.strict = true
	c.SuperClass = w.expression(c.SuperClass)
	for _, e := range c.Body {
		switch e := e.(type) {
		case *ast.MethodDefinition:
			e.Key = w.expression(e.Key)
			w.function(e.Body)
		case *ast.FieldDefinition:
			e.Key, e.Initializer = w.expression(e.Key), w.expression(e.Initializer)
		case *ast.ClassStaticBlock:
			e.Block.List = w.body(&functionScope{}, e.Static, e.Block.List, &e.DeclarationList)
		}
	}
	w.scope.strict = strict
}

func (w *rewriter) newSite(b *block, scope *functionScope, kind siteKind) int {
	w.sites = append(w.sites, site{block: *b, function: scope.index, kind: kind, inLoop: w.loop != nil && w.loop.real && kind != entrySite})
	return len(w.sites) - 1
}

// helpers is the expression for the unit's object of ticks and helpers, whose
// name script cannot spell.
func (w *rewriter) helpers(at file.Idx) ast.Expression {
	name := ast.Identifier{Name: unistring.String(w.handle), Idx: at}
	if w.uses++; !w.inWith {
		name.Name = cmp.Or(w.alias, name.Name)
		return &name
	}
	// A with statement's proxy would see any name, but not a property of true.
	w.needsProperty = true
	return &ast.DotExpression{Left: &ast.BooleanLiteral{Idx: at, Value: true}, Identifier: name}
}

// tick reads an element of a Go array, which is the cheapest way out of goja.
func (w *rewriter) tick(site int, at file.Idx) ast.Expression {
	index := &ast.NumberLiteral{Idx: at, Value: int64(site)}
	return &ast.BracketExpression{Left: w.helpers(at), Member: index, LeftBracket: at, RightBracket: at}
}

func (w *rewriter) tickStatement(site int, scope *functionScope, at file.Idx) []ast.Statement {
	if w.insertions != nil {
		*w.insertions = append(*w.insertions, insertion{site: site, at: at})
		return nil
	}
	if !scope.topLevel {
		return []ast.Statement{&ast.ExpressionStatement{Expression: w.tick(site, at)}}
	}
	// Unlike an expression, `var {} = tick` leaves the script's value alone.
	binding := &ast.Binding{Target: &ast.ObjectPattern{LeftBrace: at, RightBrace: at}, Initializer: w.tick(site, at)}
	return []ast.Statement{&ast.VariableStatement{Var: at, List: []*ast.Binding{binding}}}
}

func sequence(first, second ast.Expression) ast.Expression {
	return &ast.SequenceExpression{Sequence: []ast.Expression{first, second}}
}

func assignment(name ast.Identifier, value ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: &name, Right: value}}
}
