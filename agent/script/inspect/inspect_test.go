package inspect

import (
	"strings"
	"testing"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// format gives what console.log prints for a list of arguments. Node's dialect
// is held against Node itself in package nodeapi.
func format(t *testing.T, arguments string) (text string) {
	t.Helper()
	loop := scheduler.New(new(timeline.Recorder))
	realm := script.New(script.Options{Loop: loop, Meter: cost.NewMeter(loop.Clock, 1)})
	if !realm.Enter(script.Entry{}, func() {
		args := realm.Sequence(realm.Evaluate(script.Source{Text: "[" + arguments + "]"}))
		text = Inspector{Realm: realm, Depth: DefaultDepth}.Format(args)
	}) {
		t.Fatalf("%s threw", arguments)
	}
	return text
}

func TestChromiumDialect(t *testing.T) {
	for arguments, want := range map[string]string{
		`'a', 1, -0, 2n, null, undefined, Symbol('s')`: `a 1 -0 2n null undefined Symbol(s)`,
		`'100%% %s'`: `100%% %s`,
		`'%s|%d|%f|%o|%c|%%|%z', {}, 1.9, '2.5x', 'q', '', 7`: `[object Object]|1|2.5|'q'||%|%z 7`,
		`{a: 'x', b: [1, , , {c: {}}], get d() { throw 1 }}`:  `{a: 'x', b: [1, <2 empty items>, {c: {}}], d: [Getter]}`,
		`{a: {b: {c: {d: 1}}}}`:                               `{a: {b: {c: {…}}}}`,
		`new (class Point { x = 1 }), function f() {}`:        `Point {x: 1} ƒ f()`,
		`new Map([[1, new Set('a')]]), Uint8Array.of(1)`:      `Map(1) {1 => Set(1) {'a'}} Uint8Array(1) [1]`,
		`Promise.resolve(1), [new TypeError('no')], /a/g`:     `Promise {<fulfilled>: 1} [TypeError: no] /a/g`,
		`(o => (o.self = o))({}), new Proxy({a: 1}, {})`:      `<ref *1> {self: [Circular *1]} {a: 1}`,
		`new Array(2 ** 32 - 1)`:                              `[<4294967295 empty items>]`,
	} {
		if got := format(t, arguments); got != want {
			t.Errorf("%s gave %s, want %s", arguments, got, want)
		}
	}
}

func TestSharedReferencesAreCutShort(t *testing.T) {
	got := format(t, `[0, 0, 0].reduce((inner) => new Array(100).fill(inner), 'x')`)
	if count := strings.Count(got, "'x'"); count < 100 || count > 2*maxParts {
		t.Errorf("a million strings were shown as %d", count)
	}
}
