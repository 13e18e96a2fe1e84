//go:build unix

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func TestTwentyRunsPrintTheSameBytes(t *testing.T) {
	t.Parallel()
	outputs := make([][]byte, 20)
	var running sync.WaitGroup // all at once, which makes the machine a busy one
	for i := range outputs {
		running.Go(func() {
			var err error
			if outputs[i], err = exec.Command("miniagent", "run", "demo:layout-thrashing", "--json").Output(); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	for i, output := range outputs {
		if len(output) == 0 || !bytes.Equal(output, outputs[0]) {
			t.Fatalf("run %d differs from the first:\n%s\n%s", i+1, output, outputs[0])
		}
	}
}

// startEndless starts a run in a process group of its own, as a shell does, and
// returns once its page is in an endless loop.
func startEndless(t *testing.T) (cmd *exec.Cmd, rest *bufio.Reader) {
	cmd = exec.Command("miniagent", "run", "index.html", "--html", "report.html", "--trace", "trace.json")
	cmd.Dir, cmd.SysProcAttr = t.TempDir(), &syscall.SysProcAttr{Setpgid: true}
	stdout, err := cmd.StdoutPipe()
	page := []byte("<script>console.log('looping'); for (;;);</script>")
	if err := errors.Join(err, os.WriteFile(filepath.Join(cmd.Dir, "index.html"), page, 0o666), cmd.Start()); err != nil {
		t.Fatal(err)
	}
	rest = bufio.NewReader(stdout)
	if line, err := rest.ReadString('\n'); line != "looping\n" {
		t.Fatalf("it printed %q, %v", line, err)
	}
	return cmd, rest
}

func TestCtrlCLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	cmd, _ := startEndless(t)
	group := -cmd.Process.Pid
	if err := syscall.Kill(group, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != interrupted {
		t.Errorf("it ends with %v, want status %d", err, interrupted)
	}
	if err := syscall.Kill(group, 0); !errors.Is(err, syscall.ESRCH) {
		t.Errorf("a process is left: %v", err)
	}
	if files, _ := os.ReadDir(cmd.Dir); len(files) != 1 {
		t.Errorf("files are left: %v", files)
	}
}

func TestDeadPageProcessIsReported(t *testing.T) {
	t.Parallel()
	cmd, stdout := startEndless(t)
	children, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", cmd.Process.Pid))
	killed := false
	for _, list := range children {
		content, _ := os.ReadFile(list) // a thread may have ended
		if child, err := strconv.Atoi(strings.TrimSpace(string(content))); err == nil {
			killed = syscall.Kill(child, syscall.SIGKILL) == nil
		}
	}
	if !killed {
		_ = cmd.Process.Kill() // its child follows
		t.Skipf("this system does not list a process's children (%v)", cmd.Wait())
	}
	text, _ := io.ReadAll(stdout) // a short read fails below
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 3 || !bytes.Contains(text, []byte("the page's process died")) {
		t.Errorf("it ends with %v after\n%s", err, text)
	}
}
