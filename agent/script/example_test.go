package script_test

import (
	"fmt"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

type host struct{}

type counter struct{ n int }

func Example() {
	catalog := script.NewCatalog("Global", []script.Interface{
		{Name: "Global", Members: []script.Member{
			script.Action("print", 1, func(_, _ *host, c script.Call) { fmt.Println(c.String(0)) }),
		}},
		{Name: "Counter", Members: []script.Member{
			script.Constructor(0, func(_ *host, c script.Call) *counter { return &counter{c.Int(0)} }),
			script.Getter("value", func(_ *host, c *counter) int { return c.n }),
			script.Action("add", 1, func(_ *host, c *counter, call script.Call) { c.n += call.Int(0) }),
		}},
	})
	loop := scheduler.New(&timeline.Recorder{})
	realm := script.New(script.Options{Loop: loop, Meter: cost.NewMeter(loop.Clock, 1)})
	realm.Install(catalog, &host{}, &host{})
	realm.RunScript(script.Source{URL: "example.js", Text: `
		class Twice extends Counter { add(n) { super.add(2 * n) } }
		const c = new Twice(1)
		Promise.resolve().then(() => print(c.value))
		c.add(3)
		try { new Counter().add() } catch (e) { print(e) }`})
	// Output:
	// TypeError: Failed to execute 'add' on 'Counter': 1 argument required, but only 0 present.
	// 7
}
