package script

import (
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"

	"miniagent/agent/cost"
	"miniagent/scheduler/timeline"
)

// A mode says which ticks code is compiled with.
type mode struct {
	metered  bool
	detailed bool
}

type goal uint8

const (
	scriptGoal goal = iota
	moduleGoal
	evalGoal
)

// A job is everything that compiled code depends on.
type job struct {
	Source
	mode
	goal goal
	// prefix is the length of a wrapper at the start of Text.
	prefix int
}

// A unit is a compiled script, module or eval. It is immutable, and shared by
// all the realms that run the same text.
type unit struct {
	job
	program *goja.Program
	// rewritten is, for eval, the text with its ticks.
	rewritten string
	err       *syntaxError

	// name is the one that goja's stack frames give, and handle is that of the
	// global constant, declared by declaration, through which the code ticks.
	name, handle string
	declaration  *goja.Program
	// needsProperty says that the handle must also be a property of booleans.
	needsHelpers, needsProperty bool

	sites []site
	sizes []float32 // of each function, in operations

	declared []string        // global variables and functions
	mentions map[string]bool // names among the adjustments
	lacking  []lack
	file     *file.File
	// standIn says that `import` was respelled for goja's parser.
	standIn bool
	// lowered maps what esbuild made of the text back to it, if it was needed.
	lowered *lazyMap
	module  *moduleSyntax
}

// A lack is an unsupported feature at an offset of the compiled text.
type lack struct {
	feature string
	offset  int
}

type syntaxError struct {
	message string
	at      timeline.Location
}

func (e *syntaxError) Error() string { return e.message }

// maxCachedBytes is how much source text the process keeps compiled.
const maxCachedBytes = 16 << 20

var compiled struct {
	sync.Mutex
	units map[job]func() *unit
	bytes int
}

// compile returns the unit for a job, which it makes once for the process.
func compile(j job) *unit {
	j.Markup = false
	compiled.Lock()
	get := compiled.units[j]
	if get == nil {
		// Small scripts cost more than their text.
		size := len(j.Text) + 1024
		if compiled.bytes += size; compiled.units == nil || compiled.bytes > maxCachedBytes {
			compiled.units, compiled.bytes = map[job]func() *unit{}, size
		}
		get = sync.OnceValue(j.compile)
		compiled.units[j] = get
	}
	compiled.Unlock()
	return get()
}

func (j job) compile() *unit {
	switch j.goal {
	case moduleGoal:
		return j.compileModule()
	case evalGoal:
		return j.compileEval()
	}
	u := j.newUnit()
	if u.compileScript(j.Text); u.err == nil {
		return u
	}
	// Either the script is wrong, or it has syntax that esbuild can spell otherwise.
	lowered := j.newUnit()
	if text := lowered.lower(); lowered.err == nil {
		lowered.compileScript(text)
	}
	return lowered
}

func (j job) newUnit() *unit {
	u := &unit{job: j, name: j.URL, mentions: map[string]bool{}}
	if j.Line > 0 {
		u.name = fmt.Sprintf("%s#%d:%d", j.URL, j.Line, j.Column)
	}
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, u.name, j.goal, j.mode, j.Text)
	u.handle = "%" + strconv.FormatUint(hash.Sum64(), 36)
	return u
}

func (u *unit) compileScript(text string) {
	if tree := u.parse(text); tree != nil {
		(&rewriter{unit: u, mode: u.mode}).program(tree)
		u.finish(tree)
	}
}

// parse returns nil, and sets u.err, if goja cannot read the text.
func (u *unit) parse(text string) *ast.Program {
	text, u.standIn = respellImport(text)
	u.file = file.NewFile(u.name, text, 1)
	tree, err := parser.ParseFile(nil, u.name, text, 0, parser.WithDisableSourceMaps)
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		u.err = &syntaxError{list[0].Message, u.locateOffset(list[0].Offset)}
		return nil
	} else if err != nil {
		u.err = &syntaxError{err.Error(), u.locate(1, 1)}
		return nil
	}
	return tree
}

// finish compiles a rewritten tree. For eval there is none.
func (u *unit) finish(tree *ast.Program) {
	weights := cost.Fitted()
	for i := range u.sites {
		u.sites[i].price(&weights)
	}
	var err error
	if tree != nil {
		u.program, err = goja.CompileAST(tree, false)
	}
	if e, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		u.err = &syntaxError{e.Message, u.locateOffset(e.Offset)}
	} else if err != nil {
		u.err = &syntaxError{err.Error(), u.locate(1, 1)}
	}
	// const handle = this[handle], with names that the parser would refuse.
	name := ast.Identifier{Name: unistring.String(u.handle), Idx: 1}
	value := &ast.DotExpression{Left: &ast.ThisExpression{Idx: 1}, Identifier: name}
	u.declaration, err = goja.CompileAST(&ast.Program{File: file.NewFile("", "", 1), Body: []ast.Statement{constant(name.Name, value, 1)}}, false)
	must(err)
}

func (u *unit) locateOffset(offset int) timeline.Location {
	position := u.file.Position(offset)
	return u.locate(position.Line, position.Column)
}

// locate turns a position in the compiled text into one in the script or its document.
func (u *unit) locate(line, column int) timeline.Location {
	if u.lowered != nil {
		at, ok := u.lowered.find(line, column)
		if !ok {
			return timeline.Location{}
		}
		line, column = at.Line, at.Column
	}
	if line == 1 {
		column = max(column-u.prefix, 1) + max(u.Column-1, 0)
	}
	return timeline.Location{URL: u.URL, Line: line + max(u.Line-1, 0), Column: column}
}

// importStandIn takes the place of the keyword in import() and import.meta,
// which goja cannot parse. It has the same length, so positions hold. The
// rewriter puts the keyword back wherever the match was not code.
const importStandIn = "$mp0r_"

func respellImport(text string) (string, bool) {
	if strings.Contains(text, importStandIn) {
		return text, false
	}
	var respelled []byte
	for from := 0; ; {
		i := strings.Index(text[from:], "import")
		if i < 0 {
			break
		}
		start := from + i
		from = start + len("import")
		after := strings.TrimLeft(text[from:], " \t")
		if (start == 0 || !continuesName(text[start-1])) && (strings.HasPrefix(after, "(") || strings.HasPrefix(after, ".meta")) {
			if respelled == nil {
				respelled = []byte(text)
			}
			copy(respelled[start:], importStandIn)
		}
	}
	if respelled == nil {
		return text, false
	}
	return string(respelled), true
}

func continuesName(c byte) bool {
	return c >= 0x80 || c == '#' || c == '\\' || parser.IsIdentifier("a"+string(c))
}

func (w *rewriter) restore(s string) string {
	if !w.standIn {
		return s
	}
	return strings.ReplaceAll(s, importStandIn, "import")
}

func (w *rewriter) restoreName(s unistring.String) unistring.String {
	if !w.standIn || !strings.Contains(s.String(), importStandIn) {
		return s
	}
	return unistring.NewFromString(w.restore(s.String()))
}
