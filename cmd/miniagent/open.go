package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"miniagent/agent/lab"
	"miniagent/agent/window"
)

func openCommand() *cobra.Command {
	var page pageFlags
	var limits limitFlags
	cmd := &cobra.Command{
		Use:   "open [PAGE]",
		Short: "Watch, step and rewind a page in a window",
		Long: `Open shows a live page beside its event loop: the call stack, the queues, a
timeline and INP. A local page reloads when it is saved, and your input is played
again. Without a page, it opens on the demos. Press ? in the window for its keys.`,
		Example: `  miniagent open index.html
  miniagent open demo:layout-thrashing --device mid-range-phone
  miniagent open server.js --host node`,
		Args:              arguments(0, 1, "one page"),
		ValidArgsFunction: completePage,
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := page.resolve()
			if err != nil {
				return err
			}
			config := lab.Config{Options: options, MaxMemory: limits.maxMemory}
			if len(args) > 0 {
				config.Page = args[0]
			}
			return openWindow(cmd.Context(), config)
		},
	}
	page.register(cmd)
	limits.register(cmd)
	// A window stays open for as long as it is wanted, and can pause only the model clock.
	for _, flag := range []string{"for", "timeout", "clock"} {
		cobra.CheckErr(cmd.Flags().MarkHidden(flag))
	}
	return cmd
}

func openWindow(ctx context.Context, config lab.Config) error {
	config.WriteFile = func(name string, write func(io.Writer) error) error { return writeFile(ctx, name, write) }
	app, err := lab.New(config)
	if err != nil {
		return err
	}
	defer app.Close()
	return window.Run(ctx, app)
}
