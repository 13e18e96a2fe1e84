package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"miniagent/agent/fixture"

	"miniagent/agent/process"
)

func TestMain(m *testing.M) {
	process.Main()
	testscript.Main(m, map[string]func(){"miniagent": main})
}

// TestCommands runs the scripts in testdata.
func TestCommands(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: scriptCommands(), Setup: func(env *testscript.Env) error {
		env.Values[testKey{}] = env.T()
		return nil
	}})
}

type testKey struct{}

func scriptCommands() map[string]func(*testscript.TestScript, bool, []string) {
	return map[string]func(*testscript.TestScript, bool, []string){
		// "need PROGRAM..." skips the rest of a script without them, except in CI.
		"need": func(ts *testscript.TestScript, _ bool, args []string) {
			fixture.Need(ts.Value(testKey{}).(fixture.TB), args...)
		},
		// "status N ARGUMENT..." runs miniagent, which must exit with N.
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			status, err := 0, ts.Exec("miniagent", args[1:]...)
			if exit, ok := errors.AsType[*exec.ExitError](err); ok {
				status, err = exit.ExitCode(), nil
			}
			ts.Check(err)
			if strconv.Itoa(status) != args[0] {
				ts.Fatalf("the exit status is %d, want %s", status, args[0])
			}
		},
	}
}
