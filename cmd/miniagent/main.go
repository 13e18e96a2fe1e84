// Command miniagent is a small browser that shows its event loop and measures
// how well a page answers input. Run "miniagent help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"miniagent/agent/lab"
	"miniagent/agent/process"
	"miniagent/agent/report"
	_ "miniagent/cmd/miniagent/headstart" // starts the page's process before the slow imports
)

// version is set for a release with -ldflags "-X main.version=v1.2.3".
var version string

// interrupted is the status that shells give a command ended by Ctrl-C.
const interrupted = 130

func main() {
	process.Main()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	err := rootCommand().ExecuteContext(ctx)
	if ctx.Err() != nil {
		os.Exit(interrupted)
	}
	if err == nil {
		return
	}
	complain(err.Error())
	if failed, ok := errors.AsType[*statusError](err); ok {
		os.Exit(int(failed.status))
	}
	os.Exit(int(report.BadUsage))
}

// A statusError ends the program with a status of its own. Any other error is
// bad usage or unreadable input.
type statusError struct {
	status report.Status
	error
}

// complain writes to standard error. The text may quote a page.
func complain(text string) {
	for line := range strings.Lines(report.Neutral(strings.TrimSpace(text))) {
		fmt.Fprintln(os.Stderr, "miniagent:", strings.TrimSuffix(line, "\n"))
	}
}

func rootCommand() *cobra.Command {
	cobra.MousetrapHelpText = "" // a double click in Windows Explorer is a fine way to start
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "miniagent",
		Short: "A small browser that shows its event loop and measures INP",
		Long: `miniagent is a small browser that shows its event loop and measures how well a
page answers input: INP, long tasks and layout thrashing, down to the line.

A PAGE is an HTML file, a folder with index.html, an http(s) URL, a script file,
or demo:NAME.`,
		Example: `  miniagent                  # the window, on the demos
  miniagent run demo:layout-thrashing
  miniagent run index.html --do 'click #save' --budget inp=200`,
		RunE:          func(cmd *cobra.Command, _ []string) error { return openWindow(cmd.Context(), lab.Config{}) },
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(
		openCommand(),
		runCommand(),
		compareCommand(),
		verifyCommand(),
		exploreCommand(),
		demosCommand(),
	)
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// arguments accepts from least to most arguments, and otherwise says what is wanted.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s (see %s --help)", cmd.Name(), wanted, cmd.CommandPath())
		}
		return nil
	}
}
