package script

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"miniagent/scheduler/timeline"
)

// stackTraceLimit is how many frames an error's stack shows, as in V8.
const stackTraceLimit = 10

// gojaFrame matches "name (file:line:column(pc))", and the same without a name.
var gojaFrame = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(.*?) \()?(.*):(\d+):(\d+)\(\d+\)\)?$`)
})

// restyleStack is given whatever script reads from a property called stack. If
// that is an error's stack, it returns it as V8 would write it, with true lines.
func (r *Realm) restyleStack(v Value) Value {
	text, ok := v.(goja.String)
	if !ok || text.Length() == 0 || text.CharAt(text.Length()-1) != '\n' {
		return v
	}
	lines := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n\tat ")
	if len(lines) == 1 {
		return v
	}
	var stack timeline.Stack
	for _, frame := range lines[1:] {
		if m := gojaFrame().FindStringSubmatch(frame); m != nil && len(stack) < stackTraceLimit {
			line, _ := strconv.Atoi(m[3])
			column, _ := strconv.Atoi(m[4])
			if at := r.locateIn(m[2], line, column, m[1]); at.URL != "" {
				stack = append(stack, at)
			}
		}
	}
	return r.String(formatStack(lines[0], stack))
}

func formatStack(header string, stack timeline.Stack) string {
	var b strings.Builder
	b.WriteString(header)
	for _, at := range stack[:min(len(stack), stackTraceLimit)] {
		if at.Function == "" {
			fmt.Fprintf(&b, "\n    at %s:%d:%d", at.URL, at.Line, at.Column)
		} else {
			fmt.Fprintf(&b, "\n    at %s (%s:%d:%d)", at.Function, at.URL, at.Line, at.Column)
		}
	}
	return b.String()
}

// captureStackTrace is Error.captureStackTrace. Frames have only names, so the
// function at which to cut the stack is found by its name.
func (r *Realm) captureStackTrace(c goja.FunctionCall) Value {
	target, ok := c.Argument(0).(*Object)
	if !ok {
		r.ThrowTypeError("Invalid argument")
	}
	stack := r.Stack()
	if above, ok := c.Argument(1).(*Object); ok {
		name := orUndefined(above.Get("name")).String()
		for i, at := range stack {
			if at.Function == name {
				stack = stack[i+1:]
				break
			}
		}
	}
	header := r.Callback(r.builtin("Error.prototype").Get("toString")).Invoke(target).String()
	r.Check(target.DefineDataProperty("stack", r.String(formatStack(header, stack)), yes, yes, no))
	return goja.Undefined()
}
