package script

import (
	"strconv"
	"sync"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"miniagent/agent/cost"
)

// widenBacktracking lets an ordinary pattern run over megabytes of text.
var widenBacktracking = sync.OnceFunc(func() { regexp2.DefaultOptimizationOptions.MaxBacktrackingStackSize = 1 << 24 })

// A lastMatch is enough to work out RegExp.$1 and its kin, if they are asked for.
type lastMatch struct {
	pattern *Object
	input   Value
	from    int
	all     bool // a global match or replacement, of which the last counts
}

func asRegExp(v Value) *Object {
	if o, ok := v.(*Object); ok && o.ClassName() == "RegExp" {
		return o
	}
	return nil
}

func (t adjustmentTable) addRegExps() {
	t.wrap("RegExp.prototype", "test", func(r *Realm, c goja.FunctionCall, original native) Value {
		return r.match(c.This, c.Argument(0), func() Value { return original(c) })
	})
	t.wrap("String.prototype", "match search", func(r *Realm, c goja.FunctionCall, original native) Value {
		return r.match(c.Argument(0), c.This, func() Value { return original(c) })
	})
	t.wrap("String.prototype", "replace replaceAll split matchAll", (*Realm).scanString)
	t.add("$1 $2 $3 $4 $5 $6 $7 $8 $9 lastMatch", func(r *Realm, name string) {
		group, _ := strconv.Atoi(name[1:])
		get := r.NewFunction("get "+name, 0, func(goja.FunctionCall) Value { return r.lastGroup(group) })
		_ = r.builtin("RegExp").DefineAccessorProperty(name, get, nil, yes, no) // unless the page has frozen it
	})
}

// exec is what `x.exec(...)` is rewritten to, with x as the first argument.
func (r *Realm) exec(c goja.FunctionCall) Value {
	this, args := c.Argument(0), Call{Args: c.Arguments}.Rest(1)
	if IsNullish(this) {
		r.ThrowTypeError("Cannot read properties of " + this.String() + " (reading 'exec')")
	}
	f := r.Callback(this.ToObject(r.VM).Get("exec"))
	if f == nil {
		r.ThrowTypeError("exec is not a function")
	}
	return r.match(this, c.Argument(1), func() Value { return f.Invoke(this, args...) })
}

// match runs one search of input, and charges for the stretch that it covered.
func (r *Realm) match(pattern, input Value, run func() Value) Value {
	re := asRegExp(pattern)
	if re == nil {
		return run()
	}
	r.beforeRegExp()
	lastIndex := func() int {
		if v := re.Get("lastIndex"); goja.IsNumber(v) {
			return int(v.ToInteger())
		}
		return 0
	}
	from := lastIndex()
	result := run()
	end, results, all := r.length(input), 1, false
	found, isArray := result.(*Object)
	if isArray {
		results += r.length(found)
		if index := found.Get("index"); index != nil {
			end = int(index.ToInteger()) + r.length(found.GetIdx(0))
		} else {
			all = true
		}
	} else if to := lastIndex(); to > 0 {
		end = to
	} else if end-from > anchoredFailure && r.isAnchored(re) {
		end = from
	}
	if isArray || result.ToBoolean() && result.ToInteger() >= 0 {
		r.lastMatch = lastMatch{re, input, from, all}
	}
	r.Meter.Add(cost.RegExpCall, 1)
	r.Meter.Add(cost.Substring, results-1)
	r.Meter.Add(cost.RegExpCharacter, max(end-from, 0))
	return result
}

// anchoredFailure is the length of input from which it is worth asking whether
// a pattern can only match at its start.
const anchoredFailure = 32

func (r *Realm) isAnchored(re *Object) bool {
	source, ok := re.Get("source").(goja.String)
	return ok && source.Length() > 0 && source.CharAt(0) == '^' && !orUndefined(re.Get("multiline")).ToBoolean() ||
		orUndefined(re.Get("sticky")).ToBoolean()
}

// scanString is for the methods that go through a string for a pattern or a text.
func (r *Realm) scanString(c goja.FunctionCall, original native) Value {
	this, re := c.This, asRegExp(c.Argument(0))
	scanned := r.length(this)
	if re != nil {
		r.beforeRegExp()
		r.lastMatch = lastMatch{re, this, 0, true}
		if scanned > anchoredFailure && r.isAnchored(re) {
			scanned = anchoredFailure
		}
		r.Meter.Add(cost.RegExpCall, 1)
		r.Meter.Add(cost.RegExpCharacter, scanned)
	} else {
		r.Meter.Add(cost.Builtin, 1)
		r.Meter.Add(cost.CharacterScanned, scanned)
	}
	result := original(c)
	if _, pieces := result.(*Object); pieces {
		r.Meter.Add(cost.Substring, r.length(result))
	} else if !result.SameAs(this) {
		r.Meter.Add(cost.Substring, 1)
		r.Meter.Add(cost.Character, r.length(result))
	}
	return result
}

// beforeRegExp leaves a sample at an entry's first match, since a runaway
// pattern stops the count, and the last sample is then all that names its line.
func (r *Realm) beforeRegExp() {
	if s := &r.metering.sampler; !s.regexped && r.Meter.Modelled() {
		s.regexped = true
		r.sample()
	}
}

func (r *Realm) lastGroup(group int) Value {
	last := r.lastMatch
	if last.pattern == nil {
		return r.String("")
	}
	return r.Callback(r.evaluateOwn(`(pattern, input, from, all, group) => {
		const copy = new RegExp(pattern), exec = RegExp.prototype.exec
		copy.lastIndex = all ? 0 : from
		const found = all && copy.global ? [...copy[Symbol.matchAll](input)].pop() : exec.call(copy, input)
		return found?.[group] ?? ""
	}`)).Invoke(nil, last.pattern, last.input, r.Int(last.from), r.Bool(last.all), r.Int(group))
}
