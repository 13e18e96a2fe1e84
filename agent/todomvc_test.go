package agent_test

import (
	"os"
	"path/filepath"
	"testing"

	"miniagent/agent"
)

// TestTodoMVC adds, ticks and clears items in the prebuilt apps of the checkout
// of https://github.com/tastejs/todomvc that MINIAGENT_TODOMVC names.
func TestTodoMVC(t *testing.T) {
	checkout := os.Getenv("MINIAGENT_TODOMVC")
	if checkout == "" {
		t.Skip("set MINIAGENT_TODOMVC to a checkout of TodoMVC")
	}
	const field, first = ".new-todo, #new-todo", ":is(.todo-list, #todo-list) li:first-child"
	steps := []string{
		"click " + field, "type milk", "press Enter", "type eggs", "press Enter", "expect " + first + " + li",
		"click " + first + " .toggle", "expect " + first + ".completed",
		"click .clear-completed, #clear-completed", "expect " + first + ":only-child:not(.completed)",
	}
	for _, app := range []string{"react/dist", "preact/dist", "vue/dist", "svelte/dist", "jquery/dist", "backbone/dist", "javascript-es5/dist", "javascript-es6/dist"} {
		t.Run(filepath.Dir(app), func(t *testing.T) {
			t.Parallel()
			agent.Assert(t, filepath.Join(checkout, "examples", app), agent.Options{Steps: steps, Root: checkout}, "inp=200")
		})
	}
}
