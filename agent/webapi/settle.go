package webapi

import (
	"miniagent/agent/script"
	"miniagent/scheduler/timeline"
)

// promiseResolution is the entry that settles a promise from the method with a name.
func promiseResolution(name string) script.Entry {
	return script.Entry{Name: name + ".then", Type: timeline.ResolvePromise}
}

// settle enters script to call settleWith.
func (g *Global) settle(promise *script.Promise, name string, result func() script.Value) {
	g.Realm.Enter(promiseResolution(name), func() { g.settleWith(promise, result) })
}

// settleWith resolves a promise with what result returns, or rejects it with what that throws.
func (g *Global) settleWith(promise *script.Promise, result func() script.Value) {
	if thrown := g.Realm.Try(func() { promise.Resolve(result()) }); thrown != nil {
		promise.Reject(thrown)
	}
}

// resolved makes a promise that already has its value.
func (g *Global) resolved(value script.Value) *script.Object {
	promise := g.Realm.NewPromise()
	promise.Resolve(value)
	return promise.Object
}
