// Package spawn starts the child that a page runs in.
//
// It imports only os, so that it can be used before the program's other packages
// are initialized. That takes longer than a small page does to run, and a child
// that is started ahead of it goes through its own at the same time.
package spawn

import "os"

// childVariable is set in the environment of a child.
const childVariable = "MINIAGENT_PAGE_PROCESS"

// IsChild reports whether this process was started by Start.
func IsChild() bool { return os.Getenv(childVariable) != "" }

// A Child is another process of this program, and the near ends of its standard streams.
type Child struct {
	*os.Process
	Stdin, Stdout, Stderr *os.File
}

var ahead = make(chan *Child, 1)

// Ahead starts a child for the next call of Start. It may be called once. A child
// that nobody takes ends when its input closes, as it does with this process.
func Ahead() {
	if child, err := Start(); err == nil { // otherwise Start will fail again, and be heard
		ahead <- child
	}
}

// Start gives a new child.
func Start() (*Child, error) {
	select {
	case child := <-ahead:
		return child, nil
	default:
	}
	program, err := os.Executable()
	var near, far [3]*os.File
	for i := 0; i < len(near) && err == nil; i++ {
		near[i], far[i], err = os.Pipe()
	}
	near[0], far[0] = far[0], near[0]
	defer closeAll(far[:]...)
	child := &Child{Stdin: near[0], Stdout: near[1], Stderr: near[2]}
	if err == nil {
		// The collector is off until the child has a job. Of two settings, the first counts.
		environment := append([]string{childVariable + "=1", "GOGC=off"}, os.Environ()...)
		child.Process, err = os.StartProcess(program, []string{program}, &os.ProcAttr{Env: environment, Files: far[:]})
	}
	if err != nil {
		child.ClosePipes()
		return nil, err
	}
	return child, nil
}

// ClosePipes closes the near ends of the child's streams.
func (c *Child) ClosePipes() { closeAll(c.Stdin, c.Stdout, c.Stderr) }

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // it may be nil, and a pipe has nothing to lose
	}
}
