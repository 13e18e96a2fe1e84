package webapi

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/agent/webapi/intl"
)

// installLocaleMethods replaces the engine's toLocaleString and localeCompare,
// which ignore their options, with those of ECMA-402.
func (g *Global) installLocaleMethods() {
	r := g.Realm
	define := func(class, name string, f func(goja.FunctionCall) script.Value) {
		r.Check(r.BuiltinPrototype(class).DefineDataProperty(name, r.NewFunction(name, 0, f), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	// V8 keeps the formatter for dates and the collator between calls, unless options are given.
	options := func(locales, given script.Value) *intlOptions {
		if !goja.IsUndefined(given) {
			g.Scope.Meter.Add(cost.LocaleSetup, 1)
		}
		return g.readOptions(locales, given)
	}
	number := func(c goja.FunctionCall) script.Value {
		this := c.This
		if boxed, ok := this.(*script.Object); ok && script.KindOf(boxed) == script.BoxedKind {
			this = r.Unbox(boxed)
		}
		if !goja.IsNumber(this) && !goja.IsBigInt(this) {
			r.ThrowTypeError("toLocaleString requires that 'this' be a Number")
		}
		g.Scope.Meter.Add(cost.LocaleSetup, 1)
		return g.joinParts(readNumberFormat(g.readOptions(c.Argument(0), c.Argument(1))).Format(toDecimal(this)))
	}
	date := func(required intl.Fields) func(goja.FunctionCall) script.Value {
		return func(c goja.FunctionCall) script.Value {
			this, ok := c.This.(*script.Object)
			if !ok || script.KindOf(this) != script.DateKind {
				r.ThrowTypeError("this is not a Date object.")
			}
			moment, valid := this.Export().(time.Time)
			if !valid {
				return r.String("Invalid Date")
			}
			return g.joinParts(readDateFormat(options(c.Argument(0), c.Argument(1)), required, required).Format(moment))
		}
	}
	list := func(c goja.FunctionCall) script.Value {
		this, args := c.This.ToObject(r.VM), slices.Clone(c.Arguments)
		each := r.NewFunction("", 1, func(c goja.FunctionCall) script.Value {
			item := c.Argument(0)
			if script.IsNullish(item) {
				return item
			}
			method := r.Callback(item.ToObject(r.VM).Get("toLocaleString"))
			if method == nil {
				r.ThrowTypeError("toLocaleString is not a function")
			}
			return method.Invoke(item, args...)
		})
		return r.CallBuiltin("Array", "from", this, each).ToString()
	}
	define("Array", "toLocaleString", list)
	define("Number", "toLocaleString", number)
	define("BigInt", "toLocaleString", number)
	define("Date", "toLocaleString", date(intl.DateFields|intl.TimeFields))
	define("Date", "toLocaleDateString", date(intl.DateFields))
	define("Date", "toLocaleTimeString", date(intl.TimeFields))
	define("String", "localeCompare", func(c goja.FunctionCall) script.Value {
		return g.compare(readCollator(options(c.Argument(1), c.Argument(2))), c.This, c.Argument(0))
	})
}
