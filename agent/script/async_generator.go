package script

import (
	"regexp"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// goja has no async generators, so esbuild turns each into a plain one that also
// yields its awaits, wrapped in a class. esbuild's driver for those takes more
// microtasks than the standard's, so ours is put in its place.
var loweredDriver = regexp.MustCompile(`(?s)^\(__this, __arguments, generator\) => .*? instanceof (\w+)`)

// replaceDriver returns our driver if e is esbuild's, and otherwise nil.
func (w *rewriter) replaceDriver(e ast.Expression) ast.Expression {
	arrow, ok := e.(*ast.ArrowFunctionLiteral)
	if !ok || w.lowered == nil {
		return nil
	}
	match := loweredDriver.FindStringSubmatch(arrow.Source)
	if match == nil {
		return nil
	}
	return w.helper("driver", &ast.Identifier{Name: unistring.NewFromString(match[1]), Idx: e.Idx0()})
}

// newDriver is given the class that marks an await.
func (r *Realm) newDriver(awaitClass Value) Value {
	awaits := awaitClass.ToObject(r.VM).Get("prototype").ToObject(r.VM)
	return r.VM.ToValue(func(c goja.FunctionCall) Value {
		var args []Value
		if list, ok := c.Argument(1).(*Object); ok {
			r.VM.ForOf(list, func(arg Value) bool { args = append(args, arg); return true })
		}
		body := r.Callback(c.Argument(2)).Invoke(c.Argument(0), args...).ToObject(r.VM)
		return (&asyncGenerator{realm: r, body: body, awaits: awaits}).object()
	})
}

// An asyncGenerator answers calls of next, throw and return in their order.
//
// https://tc39.es/ecma262/#sec-asyncgenerator-abstract-operations
type asyncGenerator struct {
	realm        *Realm
	body, awaits *Object
	requests     []generatorRequest // the first is being answered
}

type generatorRequest struct {
	method string
	value  Value
	answer *Promise
}

func (g *asyncGenerator) object() *Object {
	r := g.realm
	prototype := r.VM.NewObject()
	for _, method := range [...]string{"next", "return", "throw"} {
		enqueue := func(c goja.FunctionCall) Value { return g.enqueue(method, c.Argument(0)) }
		must(prototype.DefineDataProperty(method, r.NewFunction(method, 1, enqueue), yes, yes, no))
	}
	r.iterateItself(prototype)
	must(prototype.DefineDataPropertySymbol(goja.SymToStringTag, r.String("AsyncGenerator"), no, yes, no))
	return r.VM.CreateObject(prototype)
}

func (g *asyncGenerator) enqueue(method string, value Value) Value {
	answer := g.realm.NewPromise()
	if g.requests = append(g.requests, generatorRequest{method, value, answer}); len(g.requests) == 1 {
		g.serve()
	}
	return answer.Object
}

func (g *asyncGenerator) serve() {
	request := &g.requests[0]
	if request.method != "return" {
		g.resume(request.method, request.value, false)
		return
	}
	g.await(request.value, func(value Value) {
		g.requests[0].value = value
		g.resume("return", value, false)
	})
}

func (g *asyncGenerator) await(v Value, fulfilled func(Value)) {
	g.realm.Then(v, fulfilled, func(reason Value) { g.resume("throw", reason, false) })
}

// resume runs the body as far as its next await, yield or end. delegated says
// that it is about to pass on a value of yield*, which needs no await.
func (g *asyncGenerator) resume(method string, input Value, delegated bool) {
	r, request := g.realm, g.requests[0]
	var result *Object
	if thrown := r.Try(func() { result = r.Callback(g.body.Get(method)).Invoke(g.body, input).ToObject(r.VM) }); thrown != nil {
		request.answer.Reject(thrown)
		g.advance()
		return
	}
	value, done := orUndefined(result.Get("value")), result.Get("done").ToBoolean()
	answer := func(value Value) {
		request.answer.Resolve(r.NewObject(Field{"value", value}, Field{"done", r.Bool(done)}))
		g.advance()
	}
	switch mark, _ := value.(*Object); {
	case mark != nil && !isProxy(mark) && mark.Prototype() == g.awaits:
		g.await(mark.Get("0"), func(v Value) { g.resumeAfterAwait(method, v, orUndefined(mark.Get("1")).ToBoolean()) })
	case delegated, done && (goja.IsUndefined(value) || request.method == "return" && value.SameAs(request.value)):
		answer(value)
	default:
		g.await(value, answer)
	}
}

func (g *asyncGenerator) resumeAfterAwait(method string, v Value, inYieldStar bool) {
	if !inYieldStar || method != "return" {
		method = "next"
	}
	step, _ := v.(*Object)
	g.resume(method, v, inYieldStar && step != nil && !orUndefined(step.Get("done")).ToBoolean())
}

func (g *asyncGenerator) advance() {
	if g.requests = g.requests[1:]; len(g.requests) > 0 {
		g.serve()
	}
}
