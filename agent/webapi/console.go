package webapi

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"miniagent/agent/cost"
	"miniagent/agent/script"
	"miniagent/agent/script/inspect"
	"miniagent/dom"
	"miniagent/scheduler/timeline"
)

// Limits on what one document or worker writes to the console.
const (
	maxConsoleMessage  = 1 << 20
	maxConsoleBytes    = 32 << 20
	maxConsoleMessages = 200_000
	maxConsoleIndent   = 100
	maxPartialLine     = 16 << 10
)

// A console is the state behind the console namespace.
//
// https://console.spec.whatwg.org/
type console struct {
	node            bool // it formats values as Node does
	groups          int
	counts          map[string]int
	timers          map[string]time.Duration
	bytes, messages int
	full            bool
	partial         string // the start of a line, from Write
}

// otherLevel is the level of what tables, counts, timers and groups print.
func (c *console) otherLevel() string {
	if c.node {
		return "log"
	}
	return "info"
}

func consoleInterface() script.Interface {
	method := func(name string, f func(*Global, script.Call)) script.Member {
		return script.Static(name, 0, func(g *Global, c script.Call) script.Value {
			f(g, c)
			return nil
		}).Costs(cost.Console)
	}
	logger := func(name, level string) script.Member {
		return method(name, func(g *Global, c script.Call) { g.log(level, c.Rest(0)) })
	}
	// These mark the profiles of a debugger, which a page cannot see.
	unseen := func(*Global, script.Call) {}
	return script.Interface{Name: "console", Namespace: true, Members: []script.Member{
		logger("log", "log"), logger("info", "info"), logger("debug", "debug"),
		logger("warn", "warn"), logger("error", "error"), logger("dirxml", "info"),
		method("dir", consoleDir), method("table", consoleTable), method("trace", consoleTrace),
		method("assert", consoleAssert),
		method("group", consoleGroup), method("groupCollapsed", consoleGroup),
		method("groupEnd", func(g *Global, _ script.Call) { g.web.console.groups = max(0, g.web.console.groups-1) }),
		method("clear", func(g *Global, _ script.Call) { g.web.console.groups = 0 }),
		method("count", consoleCount),
		method("countReset", func(g *Global, c script.Call) { delete(g.web.console.counts, c.StringOr(0, "default")) }),
		method("time", consoleTime), method("timeLog", consoleTimeLog),
		method("timeEnd", func(g *Global, c script.Call) {
			c.Args = c.Args[:min(len(c.Args), 1)]
			consoleTimeLog(g, c)
			delete(g.web.console.timers, c.StringOr(0, "default"))
		}),
		method("timeStamp", unseen), method("profile", unseen), method("profileEnd", unseen),
	}}
}

// Inspector formats values as the global's console does.
func (g *Global) Inspector() inspect.Inspector {
	return inspect.Inspector{Realm: g.Realm, Node: g.web.console.node, Depth: inspect.DefaultDepth, Platform: g.describeWrapper}
}

func (g *Global) describeWrapper(wrapper *script.Object) (string, bool) {
	if exception, ok := script.Unwrap[*dom.Exception](g.Realm, wrapper); ok {
		return exception.Error(), true
	}
	node, ok := script.Unwrap[*dom.Node](g.Realm, wrapper)
	switch {
	case wrapper == g.Realm.Global:
		return g.Realm.InterfaceOf(wrapper), true
	case !ok:
		return "", false
	case !node.IsElement():
		return wrapper.Get("nodeName").String(), true
	}
	text := node.Local
	if node.ID() != "" {
		text += "#" + node.ID()
	}
	for _, class := range node.Classes() {
		text += "." + class
	}
	return text, true
}

func (g *Global) log(level string, args []script.Value) {
	if !g.web.console.full && (len(args) > 0 || g.web.console.node) {
		g.Print(level, g.Inspector().Format(args))
	}
}

// Write prints the whole lines of text, and keeps the rest for the next message.
func (g *Global) Write(level, text string) {
	c := &g.web.console
	if end := strings.LastIndexByte(text, '\n'); end >= 0 {
		g.Print(level, text[:end])
		text = text[end+1:]
	}
	if c.partial += text; len(c.partial) > maxPartialLine {
		g.Flush()
	}
}

// Flush prints what Write has kept.
func (g *Global) Flush() {
	if g.web.console.partial != "" {
		g.Print("log", "")
	}
}

// Print writes a message to the console.
func (g *Global) Print(level, text string) {
	c := &g.web.console
	if text, c.partial = c.partial+text, ""; c.full {
		return
	}
	if len(text) > maxConsoleMessage {
		text = strings.ToValidUTF8(text[:maxConsoleMessage], "") + "…"
	}
	if c.groups > 0 {
		indent := strings.Repeat("  ", min(c.groups, maxConsoleIndent))
		text = indent + strings.ReplaceAll(text, "\n", "\n"+indent)
	}
	c.bytes, c.messages = c.bytes+len(text), c.messages+1
	if c.full = c.bytes > maxConsoleBytes || c.messages > maxConsoleMessages; c.full {
		level = "warn"
		text = fmt.Sprintf("Console output has reached its limit of %d messages or %d MB; the rest is dropped.", maxConsoleMessages, maxConsoleBytes>>20)
	}
	loop := g.Scope.Loop
	loop.Emit(timeline.Record{Kind: timeline.Console, Name: level, Text: text, At: loop.Stack().Top()})
}

func consoleDir(g *Global, c script.Call) {
	in := g.Inspector()
	if options, ok := c.Arg(1).(*script.Object); ok {
		in.SetDepth(options.Get("depth"))
	}
	g.Print(g.web.console.otherLevel(), in.Value(c.Arg(0)))
}

func consoleTable(g *Global, c script.Call) {
	data, ok := c.Arg(0).(*script.Object)
	if !ok {
		g.log("log", c.Rest(0))
		return
	}
	var columns []string
	if c.Has(1) {
		columns = sequenceOfStrings(g, c.Arg(1))
	}
	g.Print(g.web.console.otherLevel(), g.Inspector().Table(data, columns))
}

func sequenceOfStrings(g *Global, v script.Value) []string {
	list := []string{}
	for _, item := range g.Realm.Sequence(v) {
		list = append(list, script.ToString(item))
	}
	return list
}

func consoleTrace(g *Global, c script.Call) {
	text := labelled("Trace", g.Inspector().Format(c.Rest(0)))
	for _, frame := range g.Realm.Stack() {
		frame.URL = g.Scope.Page.Network.Site.DisplayName(frame.URL)
		text += "\n    at " + strings.TrimSpace(frame.Function+" "+frame.String())
	}
	g.Print("debug", text)
}

func consoleAssert(g *Global, c script.Call) {
	if !c.Bool(0) {
		g.Print("error", labelled("Assertion failed", g.Inspector().Format(c.Rest(1))))
	}
}

func labelled(label, text string) string {
	if text == "" {
		return label
	}
	return label + ": " + text
}

func consoleGroup(g *Global, c script.Call) {
	if len(c.Args) > 0 {
		g.log(g.web.console.otherLevel(), c.Rest(0))
	}
	g.web.console.groups++
}

func consoleCount(g *Global, c script.Call) {
	state, label := &g.web.console, c.StringOr(0, "default")
	if state.counts == nil {
		state.counts = map[string]int{}
	}
	state.counts[label]++
	g.Print(g.web.console.otherLevel(), label+": "+strconv.Itoa(state.counts[label]))
}

func consoleTime(g *Global, c script.Call) {
	state, label := &g.web.console, c.StringOr(0, "default")
	if _, running := state.timers[label]; running {
		g.Print("warn", "Timer '"+label+"' already exists")
		return
	}
	if state.timers == nil {
		state.timers = map[string]time.Duration{}
	}
	state.timers[label] = g.Scope.Now()
}

func consoleTimeLog(g *Global, c script.Call) {
	label := c.StringOr(0, "default")
	start, running := g.web.console.timers[label]
	if !running {
		g.Print("warn", "Timer '"+label+"' does not exist")
		return
	}
	unit := " ms"
	if g.web.console.node {
		unit = "ms"
	}
	text := fmt.Sprintf("%s: %.3f%s", label, (g.Scope.Now()-start).Seconds()*1000, unit)
	for _, arg := range c.Rest(1) {
		text += " " + g.Inspector().Plain(arg)
	}
	g.Print(g.web.console.otherLevel(), text)
}
