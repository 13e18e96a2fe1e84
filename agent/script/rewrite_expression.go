package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// expression counts the operations of e, and returns what is to stand in its place.
func (w *rewriter) expression(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.Identifier:
		return w.name(e)
	case *ast.StringLiteral:
		e.Value = w.restoreName(e.Value)
		w.mention(e.Value)
	case *ast.DotExpression:
		w.reference(e)
		if e.Identifier.Name == "stack" && !isOptional(e.Left) {
			return w.helper("stack", e)
		}
	case *ast.BracketExpression, *ast.PrivateDotExpression:
		w.reference(e)
	case *ast.CallExpression:
		return w.call(e)
	case *ast.NewExpression:
		w.construct(e)
	case *ast.BinaryExpression:
		w.binary(e)
	case *ast.UnaryExpression:
		w.unary(e)
	case *ast.AssignExpression:
		w.assign(e)
	case *ast.ConditionalExpression:
		w.count(branch)
		e.Test = w.expression(e.Test)
		e.Consequent, e.Alternate = w.maybe(e.Consequent), w.maybe(e.Alternate)
	case *ast.SequenceExpression:
		w.expressions(e.Sequence)
	case *ast.FunctionLiteral:
		w.function(e)
	case *ast.ArrowFunctionLiteral:
		w.arrow(e)
	case *ast.ClassLiteral:
		w.class(e)
	case *ast.ArrayLiteral:
		w.allocate(len(e.Value))
		w.expressions(e.Value)
	case *ast.ObjectLiteral:
		w.allocate(len(e.Value))
		w.properties(e.Value)
	case *ast.TemplateLiteral:
		if w.template(e); e.Tag != nil && w.insertions == nil {
			return w.taggedCall(e)
		}
	case *ast.RegExpLiteral:
		w.regexp(e)
	case *ast.SpreadElement:
		e.Expression = w.spread(w.expression(e.Expression))
	case *ast.OptionalChain:
		w.count(branch)
		w.reference(e.Expression)
	case *ast.Optional:
		e.Expression = w.reference(e.Expression)
	case *ast.AwaitExpression:
		w.pause(true)
		if e.Argument = w.expression(e.Argument); w.detailed {
			e.Argument = w.helper("await", e.Argument)
		}
	case *ast.YieldExpression:
		w.pause(false)
		e.Argument = w.expression(e.Argument)
	}
	return e
}

func (w *rewriter) expressions(list []ast.Expression) {
	for i, e := range list {
		list[i] = w.expression(e)
	}
}

// reference is expression for a place where a property or a name must stay one:
// a callee, the operand of delete or typeof, or a link of an optional chain.
func (w *rewriter) reference(e ast.Expression) ast.Expression {
	switch e := e.(type) {
	case *ast.Identifier:
		w.mention(e.Name)
	case *ast.DotExpression:
		if e.Identifier.Name == "length" {
			w.count(arithmetic)
			w.guesses.learn(e.Left, aList)
		} else if identifier(e.Left) != "Math" {
			w.count(property)
		}
		e.Identifier.Name = w.restoreName(e.Identifier.Name)
		w.mention(e.Identifier.Name)
		e.Left = w.expression(e.Left)
	case *ast.PrivateDotExpression:
		w.count(property)
		e.Left = w.expression(e.Left)
	case *ast.BracketExpression:
		w.count(w.guesses.access(e))
		e.Left, e.Member = w.expression(e.Left), w.expression(e.Member)
	default:
		return w.expression(e)
	}
	return e
}

// isOptional reports whether e is within an optional chain, which a helper
// around it would break.
func isOptional(e ast.Expression) bool {
	for {
		switch link := e.(type) {
		case *ast.Optional:
			return true
		case *ast.DotExpression:
			e = link.Left
		case *ast.PrivateDotExpression:
			e = link.Left
		case *ast.BracketExpression:
			e = link.Left
		case *ast.CallExpression:
			e = link.Callee
		default:
			return false
		}
	}
}

// target walks what is assigned to or declared.
func (w *rewriter) target(e ast.Expression) {
	switch e := e.(type) {
	case nil, *ast.Identifier:
	case *ast.AssignExpression:
		w.target(e.Left)
		e.Right = w.expression(e.Right)
	case *ast.ArrayPattern:
		for _, item := range e.Elements {
			w.count(iteration)
			w.target(item)
		}
		w.target(e.Rest)
	case *ast.ObjectPattern:
		for _, p := range e.Properties {
			w.count(property)
			switch p := p.(type) {
			case *ast.PropertyShort:
				w.mention(p.Name.Name)
				p.Initializer = w.expression(p.Initializer)
			case *ast.PropertyKeyed:
				p.Key = w.expression(p.Key)
				w.target(p.Value)
			}
		}
		w.target(e.Rest)
	default:
		w.block.progress, w.loop.escapes = true, true
		w.reference(e)
	}
}

// maybe rewrites an operand that may be skipped.
func (w *rewriter) maybe(e ast.Expression) ast.Expression {
	b := w.inBlock(func() { e = w.expression(e) })
	if !w.metered || w.insertions != nil || !b.worthATick() {
		w.block.absorb(b)
		return e
	}
	return sequence(w.tick(w.newSite(b, w.scope, plainSite), e.Idx0()), e)
}

func (w *rewriter) name(e *ast.Identifier) ast.Expression {
	w.mention(e.Name)
	if e.Name == "eval" && w.metered {
		return w.helper("indirect", e)
	}
	if e.Name == importStandIn && w.standIn {
		return w.helper("importer")
	}
	return e
}

func (w *rewriter) binary(e *ast.BinaryExpression) {
	switch e.Operator {
	case token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
		w.count(branch)
		e.Left, e.Right = w.expression(e.Left), w.maybe(e.Right)
		return
	case token.IN:
		w.count(lookup)
	case token.INSTANCEOF:
		w.count(call)
	default:
		w.count(w.guesses.operation(e.Operator, e.Left, e.Right))
	}
	e.Left, e.Right = w.expression(e.Left), w.expression(e.Right)
}

func (w *rewriter) unary(e *ast.UnaryExpression) {
	w.count(arithmetic)
	switch e.Operator {
	case token.INCREMENT, token.DECREMENT:
		w.step(e.Operand)
		w.guesses.learn(e.Operand, aNumber)
		w.target(e.Operand)
	case token.DELETE:
		// A global that is not yet made must be, so that deleting it lasts.
		if dot, ok := e.Operand.(*ast.DotExpression); ok && isGlobalObject(dot.Left) {
			w.declared = append(w.declared, dot.Identifier.Name.String())
		}
		w.count(lookup)
		w.count(allocation)
		w.target(e.Operand)
	case token.TYPEOF:
		e.Operand = w.reference(e.Operand)
	default:
		e.Operand = w.expression(e.Operand)
	}
}

func isGlobalObject(e ast.Expression) bool {
	name := identifier(e)
	return name == "window" || name == "self" || name == "globalThis"
}

func (w *rewriter) assign(e *ast.AssignExpression) {
	if pattern, ok := e.Left.(*ast.ArrayPattern); ok && pattern.Rest == nil {
		if values, ok := e.Right.(*ast.ArrayLiteral); ok {
			// A swap such as [a, b] = [b, a] needs neither an array nor an iterator.
			for _, item := range pattern.Elements {
				w.count(arithmetic)
				w.target(item)
			}
			w.expressions(values.Value)
			return
		}
	}
	w.count(w.guesses.operation(e.Operator, e.Left, e.Right))
	if identifier(e.Left) == "" {
		w.store(e.Right)
	} else {
		w.guesses.learn(e.Left, w.guesses.of(e.Right))
	}
	if e.Operator == token.PLUS || e.Operator == token.MINUS {
		w.step(e.Left)
	}
	w.target(e.Left)
	e.Right = w.expression(e.Right)
}

// store counts a value that is put into an object, if it is a new object itself.
func (w *rewriter) store(value ast.Expression) {
	switch value.(type) {
	case *ast.ObjectLiteral, *ast.ArrayLiteral, *ast.NewExpression, *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		w.count(retention)
	}
}

func (w *rewriter) step(e ast.Expression) {
	if name := identifier(e); name != "" && len(w.loop.stepped) < 16 {
		w.loop.stepped = append(w.loop.stepped, name)
	}
}

func (w *rewriter) call(e *ast.CallExpression) ast.Expression {
	dot, _ := e.Callee.(*ast.DotExpression)
	w.count(callClass(e.Callee))
	if !isClockRead(e) && (dot == nil || identifier(dot.Left) != "Math") {
		w.loop.escapes = true
	}
	name := identifier(e.Callee)
	if name == importStandIn && w.standIn {
		w.expressions(e.ArgumentList)
		return w.helper("import", e.ArgumentList...)
	}
	e.Callee = w.reference(e.Callee)
	w.expressions(e.ArgumentList)
	switch {
	case w.imports[name]:
		// An import is a property of a with statement's object, which would be `this`.
		e.Callee = sequence(&ast.NullLiteral{Idx: e.Idx0()}, e.Callee)
	case name == "eval" || dot != nil && dot.Identifier.Name == "eval" && isGlobalObject(dot.Left):
		if w.metered && len(e.ArgumentList) > 0 && !isSpread(e.ArgumentList[0]) {
			e.ArgumentList[0] = w.helper("eval", e.ArgumentList[0])
		}
	case dot != nil:
		return w.methodCall(e, dot)
	}
	return e
}

func callClass(callee ast.Expression) opClass {
	dot, ok := callee.(*ast.DotExpression)
	switch name := identifier(callee); {
	case name == "Number" || name == "String" || name == "parseInt" || name == "parseFloat":
		return conversion
	case !ok:
		return call
	case identifier(dot.Left) == "Math" || dot.Identifier.Name == "charCodeAt":
		return arithmetic
	case dot.Identifier.Name == "toString":
		return conversion
	}
	return method
}

func (w *rewriter) methodCall(e *ast.CallExpression, dot *ast.DotExpression) ast.Expression {
	switch dot.Identifier.Name {
	case "push", "pop", "shift", "unshift", "add", "set":
		w.block.progress = true
		for _, value := range e.ArgumentList {
			w.store(value)
		}
	case "exec":
		// Replacing RegExp.prototype.exec would take goja off its fast paths.
		if _, super := dot.Left.(*ast.SuperExpression); !super && !isOptional(dot.Left) {
			return w.helper("exec", slices.Insert(e.ArgumentList, 0, dot.Left)...)
		}
	}
	return e
}

func isSpread(e ast.Expression) bool {
	_, ok := e.(*ast.SpreadElement)
	return ok
}

// spread has the items or keys that `...` copies charged for.
func (w *rewriter) spread(e ast.Expression) ast.Expression {
	w.count(call)
	if !w.metered {
		return e
	}
	return w.helper("spread", e)
}

func (w *rewriter) construct(e *ast.NewExpression) {
	w.count(call)
	w.count(allocation)
	if !isClockRead(e) {
		w.block.progress, w.loop.escapes = true, true
	}
	e.Callee = w.reference(e.Callee)
	w.expressions(e.ArgumentList)
	// Wrapping a constructor would change its identity, so its argument is looked at instead.
	if name := identifier(e.Callee); len(e.ArgumentList) > 0 && !isSpread(e.ArgumentList[0]) && isSizedConstructor(string(name)) {
		e.ArgumentList[0] = w.helper("construct", e.ArgumentList[0], &ast.StringLiteral{Idx: e.New, Value: name})
	}
}

func (w *rewriter) allocate(fields int) {
	w.count(allocation)
	w.sizes[w.scope.index] += float32(fields)
	w.block.counts[arithmetic] += float32(fields)
	w.block.progress = true
}

func (w *rewriter) properties(list []ast.Property) {
	for _, p := range list {
		switch p := p.(type) {
		case *ast.PropertyKeyed:
			p.Key, p.Value = w.expression(p.Key), w.expression(p.Value)
		case *ast.PropertyShort:
			w.mention(p.Name.Name)
		case *ast.SpreadElement:
			p.Expression = w.spread(w.expression(p.Expression))
		}
	}
}

func (w *rewriter) template(e *ast.TemplateLiteral) {
	for _, part := range e.Elements {
		part.Literal, part.Parsed = w.restore(part.Literal), w.restoreName(part.Parsed)
		if e.Tag == nil && part.Literal != "" && len(e.Expressions) > 0 {
			w.count(concatenation)
		}
	}
	if e.Tag != nil {
		w.count(call)
		e.Tag = w.reference(e.Tag)
	} else {
		for range e.Expressions {
			w.count(concatenation)
		}
	}
	w.expressions(e.Expressions)
}

// regexp lets a literal with a flag that goja lacks match as best it can.
func (w *rewriter) regexp(e *ast.RegExpLiteral) {
	w.count(allocation)
	e.Pattern = w.restore(e.Pattern)
	for _, flag := range [][2]string{{"d", ""}, {"v", "u"}} {
		if strings.Contains(e.Flags, flag[0]) {
			e.Flags = strings.Replace(e.Flags, flag[0], flag[1], 1)
			w.lacking = append(w.lacking, lack{"the regular expression flag " + flag[0], int(e.Idx) - 1})
		}
	}
}

func (w *rewriter) pause(await bool) {
	w.count(pause)
	w.pauses++
	w.scope.awaits = w.scope.awaits || await
}

// helper calls one of the realm's helpers, at the position of its first argument.
func (w *rewriter) helper(name unistring.String, args ...ast.Expression) ast.Expression {
	at := ast.Identifier{Name: name, Idx: 1}
	if len(args) > 0 {
		at.Idx = args[0].Idx0()
	}
	w.needsHelpers = true
	callee := &ast.DotExpression{Left: w.helpers(at.Idx), Identifier: at}
	return &ast.CallExpression{Callee: callee, LeftParenthesis: at.Idx, ArgumentList: args, RightParenthesis: at.Idx}
}

// mention notes a name that may be that of a builtin which the realm adjusts.
func (w *rewriter) mention(name unistring.String) {
	if len(name) < 32 && !w.mentions[string(name)] && adjustments()[string(name)] != nil {
		w.mentions[string(name)] = true
	}
}
