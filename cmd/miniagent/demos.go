package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"miniagent/demos"
)

func demosCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demos",
		Short: "List the built-in demos, or export one to edit",
		Example: `  miniagent demos
  miniagent demos export layout-thrashing`,
		Args: arguments(0, 0, "no arguments, other than export NAME"),
		RunE: func(*cobra.Command, []string) error { return listDemos() },
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "export NAME [DIR]",
		Short:   "Copy a demo into a new folder, by default ./NAME",
		Example: "  miniagent demos export layout-thrashing my-copy",
		Args:    arguments(1, 2, "the name of a demo, and perhaps a new folder"),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return demoCompletions(""), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			args[0] = strings.TrimPrefix(args[0], "demo:")
			return exportDemo(args[0], args[len(args)-1])
		},
	})
	return cmd
}

func listDemos() error {
	all, err := demos.All()
	if err != nil {
		return err
	}
	out, topic := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0), ""
	for _, demo := range all {
		if demo.Topic != topic {
			topic = demo.Topic
			fmt.Fprintf(out, "%s\t\n", topic)
		}
		fmt.Fprintf(out, "  %s\t%s\n", demo.Name, demo.Title)
	}
	fmt.Fprintln(out, "\nTry one with: miniagent run demo:NAME")
	return out.Flush()
}

func exportDemo(name, dir string) error {
	demo, err := demos.Find(name)
	if err != nil {
		return err
	}
	if err := demo.Export(dir); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; name a new folder after the demo", dir)
	} else if err != nil {
		return err
	}
	command := "miniagent run " + filepath.Join(dir, path.Base(demo.Entry))
	if demo.Node {
		command += " --host node"
	}
	if demo.Steps != "" {
		command += " --steps " + filepath.Join(dir, "input.steps")
	}
	fmt.Printf("Copied to %s. Run it with:\n  %s\n", dir, command)
	return nil
}
