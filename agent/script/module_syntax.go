package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// moduleSyntax is what a module imports and exports.
//
// Its program's value is a function that, called on the object of imports,
// returns the body. The body first hands over an array of getters, one for each
// export. Without top-level await it is a generator that yields the array, so
// that its functions exist before it runs, as a cycle needs. Otherwise it is an
// async function that passes the array to its argument.
type moduleSyntax struct {
	requests []moduleImport
	exports  []alias
	awaits   bool
}

type moduleImport struct {
	specifier string
	kind      string // the type attribute
	names     []alias
	exportAll bool
}

// An alias pairs the name outside a module, or "*", with the one inside.
type alias struct{ outer, local string }

// esbuild prints every import and export in one of these forms, from the start of a line.
var moduleStatement = sync.OnceValue(func() *regexp.Regexp {
	const (
		text   = `"(?:[^"\\\n]|\\.)*"`
		clause = `\{(?:[^"{}]|` + text + `)*\}`
	)
	return regexp.MustCompile(`^(?:export (` + clause + `)|(export \*|import(?: [^\s"{*,]+,?)?(?: \* as \S+| ` + clause + `)?)` +
		`(?: from)? (` + text + `)(?: (?:with|assert) \{\s*(?:"?type"?: "(\w+)")?[^}]*\})?);`)
})

// moduleStatements finds what look like imports and exports. Some may be text in a template.
func moduleStatements(text string) (found [][]int) {
	for start := 0; start < len(text); {
		rest := text[start:]
		if strings.HasPrefix(rest, "import ") || strings.HasPrefix(rest, "export ") {
			if m := moduleStatement().FindStringSubmatchIndex(rest); m != nil {
				for i := range m {
					if m[i] >= 0 {
						m[i] += start
					}
				}
				found, start = append(found, m), m[1]
				continue
			}
		}
		line := strings.IndexByte(rest, '\n')
		if line < 0 {
			break
		}
		start += line + 1
	}
	return found
}

// A module's text goes between these. The first holds its imports, if it has any.
const (
	importingPrefix = `(function(){with(this)return async function($export_){"use strict";$export_([]);`
	plainPrefix     = `(function(){return async function($export_){"use strict";$export_([]);`
	moduleSuffix    = "\n}})"
)

func (j job) compileModule() *unit {
	// A bundle often imports and exports nothing, and then goja reads it as it is.
	u := j.newUnit()
	u.prefix, u.module = len(plainPrefix), &moduleSyntax{}
	if tree := u.parse(plainPrefix + j.Text + moduleSuffix); tree != nil && len(tree.Body) == 1 {
		if body := moduleBody(tree); body != nil {
			if u.finishModule(tree, body); u.err == nil {
				return u
			}
		}
	}

	u = j.newUnit()
	text := u.lower()
	if u.err != nil {
		return u
	}
	u.lowered.skip = 1
	candidates := moduleStatements(text)
	tree, real := u.parseModule(text, candidates)
	if tree != nil && len(real) < len(candidates) {
		tree, _ = u.parseModule(text, real)
	}
	if tree != nil {
		u.module = readModuleStatements(text, real)
		u.finishModule(tree, moduleBody(tree))
	}
	return u
}

// moduleBody returns nil if the text closed the function that it was put in.
func moduleBody(tree *ast.Program) *ast.FunctionLiteral {
	outer, ok := statementExpression(tree.Body[0]).(*ast.FunctionLiteral)
	if !ok || len(outer.Body.List) != 1 {
		return nil
	}
	statement := outer.Body.List[0]
	if with, ok := statement.(*ast.WithStatement); ok {
		statement = with.Body
	}
	body, _ := statement.(*ast.ReturnStatement).Argument.(*ast.FunctionLiteral)
	return body
}

func (u *unit) finishModule(tree *ast.Program, body *ast.FunctionLiteral) {
	w := &rewriter{unit: u, mode: u.mode, imports: map[unistring.String]bool{}}
	for _, request := range u.module.requests {
		for _, name := range request.names {
			w.imports[unistring.NewFromString(name.local)] = true
		}
	}
	handOver := body.Body.List[1].(*ast.ExpressionStatement)
	body.Body.List = append(body.Body.List[:1], body.Body.List[2:]...)
	// The alias must be set before the body hands over its functions.
	var alias []ast.Statement
	w.inFunction(&functionScope{}, func() {
		alias = w.withAlias(body.Function, func() { u.module.awaits = w.function(body).awaits })
	})

	getters := handOver.Expression.(*ast.CallExpression).ArgumentList[0].(*ast.ArrayLiteral)
	for _, name := range u.module.exports {
		local := &ast.Identifier{Name: unistring.NewFromString(name.local), Idx: getters.LeftBracket}
		getters.Value = append(getters.Value, &ast.ArrowFunctionLiteral{
			Start: local.Idx, ParameterList: &ast.ParameterList{}, Body: &ast.ExpressionBody{Expression: local},
		})
	}
	if !u.module.awaits {
		body.Async, body.Generator = false, true
		handOver.Expression = &ast.YieldExpression{Yield: getters.LeftBracket, Argument: getters}
	}
	body.Body.List = slices.Insert(body.Body.List, 1, append(alias, handOver)...)
	u.finish(tree)
}

// parseModule parses text with the given statements blanked to empty ones, and
// returns those that did turn out to be statements of the module.
func (u *unit) parseModule(text string, statements [][]int) (tree *ast.Program, real [][]int) {
	blanked := []byte(text)
	for _, m := range statements {
		for i := m[0]; i < m[1]-1; i++ {
			if blanked[i] != '\n' {
				blanked[i] = ' '
			}
		}
	}
	const prefix = importingPrefix + "\n"
	if tree = u.parse(prefix + string(blanked) + moduleSuffix); tree == nil {
		return nil, nil
	}
	semicolons := map[int]bool{}
	for _, s := range moduleBody(tree).Body.List {
		if empty, ok := s.(*ast.EmptyStatement); ok {
			semicolons[int(empty.Semicolon)-len(prefix)] = true
		}
	}
	for _, m := range statements {
		if semicolons[m[1]] {
			real = append(real, m)
		}
	}
	return tree, real
}

func readModuleStatements(text string, statements [][]int) *moduleSyntax {
	syntax := &moduleSyntax{}
	for _, m := range statements {
		group := func(i int) string {
			if m[2*i] < 0 {
				return ""
			}
			return text[m[2*i]:m[2*i+1]]
		}
		if clause := group(1); clause != "" {
			for _, a := range readAliases(clause) {
				syntax.exports = append(syntax.exports, alias{outer: a.local, local: a.outer})
			}
			continue
		}
		request := moduleImport{specifier: unquote(group(3)), kind: group(4), exportAll: group(2) == "export *"}
		if names, ok := strings.CutPrefix(group(2), "import "); ok {
			if names[0] != '{' && names[0] != '*' {
				var local string
				local, names, _ = strings.Cut(names, ",")
				request.names = append(request.names, alias{"default", local})
			}
			request.names = append(request.names, readAliases(names)...)
		}
		syntax.requests = append(syntax.requests, request)
	}
	return syntax
}

var aliasSyntax = sync.OnceValue(func() *regexp.Regexp {
	const name = `("(?:[^"\\]|\\.)*"|[^\s,{}"]+)`
	return regexp.MustCompile(name + `(?: as ` + name + `)?`)
})

// readAliases reads "{ a, b as c }" or "* as d" as an import spells them.
func readAliases(clause string) (aliases []alias) {
	for _, m := range aliasSyntax().FindAllStringSubmatch(clause, -1) {
		if m[2] == "" {
			m[2] = m[1]
		}
		aliases = append(aliases, alias{unquote(m[1]), unquote(m[2])})
	}
	return aliases
}

func unquote(s string) string {
	if text, err := strconv.Unquote(s); err == nil {
		return text
	}
	return s
}
