package script_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"miniagent/agent"
	"miniagent/scheduler/timeline"
)

// Each script logs what V8 logs for it.
var scripts = []struct{ name, source, want string }{
	{"completion values", `log(eval("1; if (true) { 2 }"), eval("for (let i = 0; i < 2; i++) i"))`, "2 1"},
	{"inferred names and source", `const f = () => 1, o = { g: function () { return 2 } }; log(f.name, o.g.name, String(o.g))`, "f g function () { return 2 }"},
	{"strictness", `log((function () { "use strict"; return this })(), typeof (function () { return this })())`, "undefined object"},
	{"labels", `let n = 0; a: for (;;) { for (const x of [1, 2]) { if (++n > 3) break a; continue a } } log(n)`, "4"},
	{"with a proxy", `const seen = []; with (new Proxy({}, { has: (_, k) => { seen.push(k) } })) { for (let i = 0; i < 2; i++) Math } log(seen.join())`, "Math,Math"},
	{"direct eval", `(function () { const local = 7; log(eval("local"), (0, eval)("typeof local")) })()`, "7 undefined"},
	{"a template keeps its strings", "const tag = (s) => s, make = () => tag`a${1}\\n`, seen = new WeakSet([make()]); log(seen.has(make()), seen.has(tag`a${1}\\n`), make().raw[1])", `true false \n`},
	{"a tag keeps its this", "log({ n: 3, tag(s, x) { return this.n + x } }.tag`${4}`)", "7"},
	{"an async generator cleans up", `async function* g() { try { yield 1; yield 2 } finally { await 0; log("closed") } }
		(async () => { for await (const x of g()) { log(x); break } log("after") })()`, "1|closed|after"},
	{"an async generator delegates", `async function* inner() { log(yield "a"); return "b" } async function* outer() { yield yield* inner(); yield* [Promise.resolve("c")] }
		(async () => { const g = outer(); for (let i = 0; i < 4; i++) log(JSON.stringify(await g.next(i))) })()`,
		`{"value":"a","done":false}|1|{"value":"b","done":false}|{"value":"c","done":false}|{"done":true}`},
	{"an async generator throws", `async function* g() { try { yield Promise.reject("no") } catch (e) { throw e + "!" } } g().next().catch(log)`, "no!"},
	{"bad JSON", `for (const text of ["", "{'a':1}", "[1 2]", '"a', "<!DOCTYPE html><html><head><title>Not found</title>", undefined]) try { JSON.parse(text) } catch (e) { log(e.message) }`,
		"Unexpected end of JSON input|Expected property name or '}' in JSON at position 1 (line 1 column 2)|" +
			"Expected ',' or ']' after array element in JSON at position 3 (line 1 column 4)|Unterminated string in JSON at position 2 (line 1 column 3)|" +
			`Unexpected token '<', "<!DOCTYPE "... is not valid JSON|"undefined" is not valid JSON`},
	{"a discarded task still reports", `onunhandledrejection = (e) => { e.preventDefault(); log(e.reason) }; (() => {
		scheduler.postTask(() => log("ran")); scheduler.postTask(() => { throw "thrown" }); scheduler.postTask(async () => { throw "rejected" })
		const c = new AbortController(); scheduler.postTask(() => log("never"), { signal: c.signal }); setTimeout(() => c.abort("late")); c.abort("aborted") })()`, "ran|aborted|thrown|rejected"},
	{"a wrapped postTask keeps its promise", `const post = scheduler.postTask; scheduler.postTask = (f) => post.call(scheduler, f).then(log); (() => { scheduler.postTask(() => 7) })()`, "7"},
	{"a reviver's error", `try { JSON.parse("1", () => { throw "mine" }) } catch (e) { log(e) }`, "mine"},
}

func TestRewritingKeepsTheMeaning(t *testing.T) {
	for _, s := range scripts {
		file := filepath.Join(t.TempDir(), "script.js")
		if err := os.WriteFile(file, []byte("const log = (...all) => console.log(all.map(String).join(' '));\n"+s.source), 0o666); err != nil {
			t.Fatal(err)
		}
		for mode, options := range map[string]agent.Options{"metered": {}, "detailed": {}, "plain": {RealClock: true}} {
			t.Run(s.name+"/"+mode, func(t *testing.T) {
				plan, err := agent.Prepare(file, options)
				if err != nil {
					t.Fatal(err)
				}
				var lines []string
				console := timeline.SinkFunc(func(r *timeline.Record) {
					if r.Kind == timeline.Console || r.Kind == timeline.Error {
						lines = append(lines, r.Text)
					}
				})
				if _, err := plan.Start(agent.Hooks{Sinks: []timeline.Sink{console}, Detailed: mode == "detailed"}).Run(t.Context()); err != nil {
					t.Fatal(err)
				}
				if got := strings.Join(lines, "|"); got != s.want {
					t.Errorf("got  %s\nwant %s", got, s.want)
				}
			})
		}
	}
}
