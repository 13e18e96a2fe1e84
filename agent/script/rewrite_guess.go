package script

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// A guess is what the source suggests that a value is. In V8, a[i] on an array
// costs a twentieth of o[key] on an object, and a sum a hundredth of a
// concatenation. A wrong guess changes only what code is charged.
type guess uint8

const (
	unknown guess = iota
	aNumber
	aText
	aList
	aRecord
)

// guesses holds the guess for each variable in scope.
type guesses struct {
	byName map[unistring.String]guess
	// shadowed is what to restore as functions end.
	shadowed []namedGuess
}

type namedGuess struct {
	name unistring.String
	guess
}

// declare gives a variable of the current function its guess, if target is one.
func (g *guesses) declare(target ast.Expression, value guess) {
	name := identifier(target)
	if old := g.byName[name]; name != "" && old != value {
		if g.byName == nil {
			g.byName = map[unistring.String]guess{}
		}
		g.shadowed, g.byName[name] = append(g.shadowed, namedGuess{name, old}), value
	}
}

// learn is declare for a variable about which nothing was known.
func (g *guesses) learn(e ast.Expression, value guess) {
	if name := identifier(e); name != "" && value != unknown && g.byName[name] == unknown {
		g.declare(e, value)
	}
}

func (g *guesses) forgetSince(mark int) {
	for i := len(g.shadowed) - 1; i >= mark; i-- {
		g.byName[g.shadowed[i].name] = g.shadowed[i].guess
	}
	g.shadowed = g.shadowed[:mark]
}

// maxGuessDepth keeps a long sum from taking quadratic time.
const maxGuessDepth = 4

func (g *guesses) of(e ast.Expression) guess { return g.within(e, maxGuessDepth) }

func (g *guesses) within(e ast.Expression, depth int) guess {
	if depth--; depth < 0 {
		return unknown
	}
	switch e := e.(type) {
	case *ast.Identifier:
		return g.byName[e.Name]
	case *ast.NumberLiteral:
		return aNumber
	case *ast.StringLiteral, *ast.TemplateLiteral:
		return aText
	case *ast.ArrayLiteral:
		return aList
	case *ast.ObjectLiteral:
		return aRecord
	case *ast.UnaryExpression:
		if e.Operator == token.TYPEOF {
			return aText
		}
		return aNumber
	case *ast.AssignExpression:
		return g.within(e.Right, depth)
	case *ast.ConditionalExpression:
		return max(g.within(e.Consequent, depth), g.within(e.Alternate, depth))
	case *ast.BinaryExpression:
		if e.Operator == token.PLUS || isLogical(e.Operator) {
			return max(g.within(e.Left, depth), g.within(e.Right, depth))
		}
		return aNumber
	case *ast.DotExpression:
		if e.Identifier.Name == "length" {
			return aNumber
		}
	case *ast.BracketExpression:
		if g.within(e.Left, depth) == aText {
			return aText
		}
	case *ast.NewExpression:
		if strings.HasSuffix(string(identifier(e.Callee)), "Array") {
			return aList
		}
	case *ast.CallExpression:
		return g.ofCall(e, depth)
	}
	return unknown
}

func (g *guesses) ofCall(e *ast.CallExpression, depth int) guess {
	name := identifier(e.Callee)
	dot, _ := e.Callee.(*ast.DotExpression)
	if dot != nil {
		name = dot.Identifier.Name
	}
	switch name {
	case "Number", "parseInt", "parseFloat", "indexOf", "findIndex", "charCodeAt", "floor", "round", "ceil", "min", "max", "abs":
		return aNumber
	case "String", "join", "toString", "toFixed", "toLowerCase", "toUpperCase", "trim", "replace", "substring", "charAt", "fromCharCode", "padStart":
		return aText
	case "Array", "from", "map", "filter", "fill", "split", "keys", "values", "entries", "exec", "match":
		return aList
	case "create":
		return aRecord
	case "slice", "concat":
		if dot != nil {
			return g.within(dot.Left, depth)
		}
	}
	return unknown
}

func isLogical(operator token.Token) bool {
	return operator == token.LOGICAL_AND || operator == token.LOGICAL_OR || operator == token.COALESCE
}

// access classes object[key].
func (g *guesses) access(e *ast.BracketExpression) opClass {
	switch object, key := g.of(e.Left), g.of(e.Member); {
	case object == aRecord || key == aText:
		return lookup
	case object != unknown || key == aNumber:
		return element
	}
	return keyed
}

// operation classes an operator that is neither logical nor a comparison of kinds.
func (g *guesses) operation(operator token.Token, left, right ast.Expression) opClass {
	switch operator {
	case token.PLUS:
		if g.of(left) == aText || g.of(right) == aText {
			return concatenation
		}
	case token.REMAINDER:
		// A large modulus means a value beyond the small integers, and so a call of fmod.
		if modulus, ok := right.(*ast.NumberLiteral); ok && len(modulus.Literal) >= len("16777216") {
			return remainder
		}
		return division
	case token.SLASH:
		return division
	case token.MINUS, token.MULTIPLY, token.SHIFT_LEFT, token.SHIFT_RIGHT, token.AND:
		g.learn(left, aNumber)
		g.learn(right, aNumber)
	}
	return arithmetic
}
