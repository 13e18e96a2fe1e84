package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"miniagent/agent"
	"miniagent/agent/cost"
	"miniagent/agent/network"
	"miniagent/agent/process"
	"miniagent/agent/report"
	"miniagent/agent/steps"
	"miniagent/demos"
)

// pageFlags say how a page is run, and with what input.
type pageFlags struct {
	options   agent.Options
	stepsFile string
	do        []string
}

func (f *pageFlags) register(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.SortFlags = false
	flags.StringVar(&f.stepsFile, "steps", "", "play the input in `FILE`: steps as text, or a DevTools Recorder export")
	flags.StringArrayVar(&f.do, "do", nil, "play one `STEP`, such as 'click #save'; may be repeated")
	flags.Func("viewport", "the viewport's `SIZE` (default 800x600)", func(text string) (err error) {
		o.Viewport, err = steps.ParseSize(text)
		return err
	})
	flags.Func("for", "stop a page that never rests this much page `TIME` after the last step (default 5s)", func(text string) error {
		length, err := parseTime(text)
		o.For = max(length, time.Nanosecond) // zero would mean the default
		return err
	})
	flags.StringVar(&o.Root, "root", "", "serve a local page from `DIR`, not from its own folder")

	choice(cmd, &o.Device, "device", "the device", names(cost.Devices(), func(d cost.Device) string { return d.Name }))
	flags.Func("cpu", "make the CPU `N` times slower than the desktop's", func(text string) (err error) {
		if o.CPU, err = strconv.ParseFloat(strings.TrimRight(text, "xX×"), 64); err != nil || !(o.CPU > 0) {
			return errors.New("it is not a number above 0")
		}
		return nil
	})
	choice(cmd, &o.Network, "network", "the connection", names(network.Profiles(), func(p network.Profile) string { return p.Name }))
	flags.Func("clock", "page time by `NAME`: model (default), which follows Chromium, or real", func(name string) error {
		if o.RealClock = strings.EqualFold(name, "real"); !o.RealClock && !strings.EqualFold(name, "model") {
			return errors.New("choose from model, real")
		}
		return nil
	})
	complete(cmd, "clock", "model", "real")
	choice(cmd, &o.Policy, "policy", "how the next task is picked", agent.Policies())
	choice(cmd, &o.Host, "host", "the event loop", agent.Hosts())
	flags.Uint64Var(&o.Seed, "seed", 0, "seed Math.random with `N`")
	flags.StringVar(&o.Replay, "replay", "", "give the run that explore found and named by `TOKEN`")
}

// resolve reads the steps, and checks all that does not depend on the page.
func (f *pageFlags) resolve() (agent.Options, error) {
	options := f.options
	if f.stepsFile != "" {
		var err error
		if options.Script, err = steps.ReadFile(f.stepsFile); err != nil {
			return options, err
		}
	}
	for i, line := range f.do {
		step, err := steps.ParseStep("--do "+strconv.Itoa(i+1), line)
		if err != nil {
			return options, err
		}
		options.Script.Steps = append(options.Script.Steps, step)
	}
	return options, options.Check()
}

// limitFlags bound the process that a page runs in.
type limitFlags struct {
	timeout   time.Duration
	maxMemory int64
}

func (f *limitFlags) register(cmd *cobra.Command) {
	cmd.Flags().Func("timeout", "fail a run that takes more than this wall `TIME`", func(text string) (err error) {
		f.timeout, err = parseTime(text)
		return err
	})
	usage := fmt.Sprintf("fail a page that takes more memory than `SIZE`, such as 500MB (default %dGB)", process.DefaultMaxMemory>>30)
	cmd.Flags().Func("max-memory", usage, func(text string) (err error) {
		f.maxMemory, err = parseMemory(text)
		return err
	})
}

// gateFlags decide the exit status.
type gateFlags struct {
	budget      report.Budget
	allowErrors bool
}

func (f *gateFlags) register(cmd *cobra.Command) {
	var given []string
	cmd.Flags().Func("budget", "exit with 1 above these `LIMITS`: inp=200,long-tasks=0,forced-layouts=10,tbt=300", func(text string) (err error) {
		given = append(given, text)
		f.budget, err = report.ParseBudget(strings.Join(given, ","))
		return err
	})
	complete(cmd, "budget", names(report.Metrics(), func(m report.Metric) string { return m.Name + "=" })...)
	cmd.Flags().BoolVar(&f.allowErrors, "allow-errors", false, "do not fail on uncaught errors or failed loads")
}

// verdict is the error with which a command ends after one report, or nil.
func (f *gateFlags) verdict(result *report.Report) error {
	if err := result.Err(f.allowErrors); err != nil {
		return &statusError{result.Status(f.allowErrors), err}
	}
	return nil
}

// choice adds a flag that takes one of some names, of which the first is the default.
func choice(cmd *cobra.Command, value *string, flag, what string, choices []string) {
	listed := append([]string{choices[0] + " (default)"}, choices[1:]...)
	cmd.Flags().StringVar(value, flag, "", fmt.Sprintf("%s, by `NAME`: %s", what, strings.Join(listed, ", ")))
	complete(cmd, flag, choices...)
}

func complete(cmd *cobra.Command, flag string, choices ...string) {
	// This fails only for a flag that does not exist, or is completed twice.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// completePage offers the demos after "demo:", and otherwise leaves the shell to offer files.
func completePage(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if !strings.HasPrefix(typed, "demo:") {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return demoCompletions("demo:"), cobra.ShellCompDirectiveNoFileComp
}

func demoCompletions(prefix string) []cobra.Completion {
	all, _ := demos.All() // a shell has no use for an error
	return names(all, func(d demos.Demo) string { return cobra.CompletionWithDesc(prefix+d.Name, d.Title) })
}

func names[T any](list []T, name func(T) string) []string {
	all := make([]string, len(list))
	for i, item := range list {
		all[i] = name(item)
	}
	return all
}

func parseTime(text string) (time.Duration, error) {
	length, err := steps.ParseLength(text)
	if err != nil {
		return 0, errors.New("it is not a length of time with a unit, such as 300ms or 2s")
	}
	return length, nil
}

// parseMemory reads a size in binary units. A bare number counts megabytes.
func parseMemory(text string) (int64, error) {
	const least, most = 16 << 20, 1 << 50
	figure := strings.TrimRight(text, "KMGTIBkmgtib ")
	unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(text[len(figure):])), "B"), "I")
	shift, known := map[string]int{"K": 10, "": 20, "M": 20, "G": 30, "T": 40}[unit]
	size, err := strconv.ParseFloat(figure, 64)
	if size *= float64(int64(1) << shift); err != nil || !known || !(size >= least && size <= most) {
		return 0, errors.New("it is not a size of 16MB or more, such as 500MB or 4GB")
	}
	return int64(size), nil
}
