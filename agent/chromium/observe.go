package chromium

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"miniagent/agent/network"
	"miniagent/agent/steps"
)

// probe runs in each document before the page's own scripts.
//
//go:embed probe.js
var probe string

// lastPause lets the entries for the last input arrive.
const lastPause = 100 * time.Millisecond

// A Visit is a page and what to do on it.
type Visit struct {
	Site     *network.Site
	Steps    []steps.Step
	Viewport steps.Size
	// CPU is how many times to slow the browser down. Values under 1 do nothing.
	CPU float64
	// Trace asks for ForcedLayouts. Tracing slows the page, so its times are then too long.
	Trace bool
	// Account asks for Work. Accounting slows each task a little.
	Account bool
	// Until, if set, is a line that the page must log for the visit to end.
	Until string
}

// An Observation is what Chromium did on a visit.
type Observation struct {
	// INP is in milliseconds, and nil without an interaction. It is 8 if none
	// reached the 16 ms from which Event Timing reports.
	INP          *float64
	Interactions int
	// LongTasks holds the milliseconds of each, loading included.
	LongTasks     []float64
	ForcedLayouts int
	// Errors holds the uncaught exceptions, and the scripts that did not load.
	Errors []string
	// Console holds what the page logged with console.log.
	Console []string `json:"-"`
	// Work is what the main thread did from the first step on.
	Work Work `json:"-"`
}

// Work is CPU time of the main thread, which other programs do not lengthen.
type Work struct {
	Style, Layout time.Duration
	// Other is all the rest: script, DOM calls, parsing, paint and the event loop.
	Other time.Duration
}

// Observe opens a page in a tab and profile of its own, and plays its steps.
func (b *Browser) Observe(ctx context.Context, v Visit) (*Observation, error) {
	if err := Check(v.Steps); err != nil {
		return nil, err
	}
	url := v.Site.Start
	if v.Site.Local() {
		server := httptest.NewServer(v.Site)
		defer server.Close()
		defer server.CloseClientConnections()
		url = server.URL + strings.TrimPrefix(url, network.LocalOrigin)
	}
	tabContext, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	defer closeTab()
	defer context.AfterFunc(ctx, closeTab)()
	seen, err := (&tab{ctx: tabContext, url: url}).observe(v)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return seen, err
}

// A tab is one visit in progress.
type tab struct {
	ctx     context.Context
	url     string
	pointer steps.Point
	held    input.MouseButton
	// unhandled has a result to come for each input that has been sent.
	unhandled []chan error
}

func (t *tab) observe(v Visit) (*Observation, error) {
	if err := t.prepare(v); err != nil {
		return nil, fmt.Errorf("cannot prepare a tab in Chromium: %w", err)
	}
	var trace *trace
	console, err := t.watchConsole(v.Until)
	if err == nil && v.Trace {
		trace, err = t.startTrace()
	}
	if err != nil {
		return nil, err
	}
	if err := chromedp.Do(t.ctx, chromedp.Navigate(t.url)); err != nil {
		return nil, fmt.Errorf("cannot open %s in Chromium: %w", v.Site.DisplayName(v.Site.Start), err)
	}
	if len(v.Steps) > 0 {
		t.sleep(steps.FirstPause)
	}
	before, err := t.work()
	if err == nil {
		err = t.play(v.Steps)
	}
	if err != nil {
		return nil, err
	}
	if v.Until != "" {
		console.await(t.ctx)
	} else {
		t.sleep(lastPause)
	}
	after, err := t.work()
	if err != nil {
		return nil, err
	}
	seen, err := ask[*Observation](t, "summary")
	if err != nil {
		return nil, err
	}
	seen.Console = console.logged()
	seen.Work = Work{after.Style - before.Style, after.Layout - before.Layout, after.Other - before.Other}
	if trace != nil {
		seen.ForcedLayouts, err = trace.finish()
	}
	return seen, err
}

func (t *tab) prepare(v Visit) error {
	size := cmp.Or(v.Viewport, steps.Size{Width: 800, Height: 600})
	t.pointer = steps.Point{X: float64(size.Width) / 2, Y: float64(size.Height) / 2}
	err := t.resize(size)
	if err == nil {
		err = call(t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: probe})
	}
	if err == nil {
		err = call(t, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	}
	if err == nil && v.CPU > 1 {
		err = call(t, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: v.CPU})
	}
	if err == nil && v.Account {
		err = call(t, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	}
	return err
}

func (t *tab) resize(size steps.Size) error {
	return chromedp.Do(t.ctx, chromedp.EmulateViewport(int64(size.Width), int64(size.Height)))
}

// work reads the main thread's CPU time so far, which is zero unless it is accounted for.
func (t *tab) work() (Work, error) {
	result, err := chromedp.Call(t.ctx, performance.GetMetrics, cdp.Empty{})
	spent := map[string]time.Duration{}
	for _, metric := range result.Metrics {
		spent[metric.Name] = time.Duration(metric.Value * float64(time.Second))
	}
	w := Work{Style: spent["RecalcStyleDuration"], Layout: spent["LayoutDuration"]}
	w.Other = spent["TaskDuration"] - spent["DevToolsCommandDuration"] - w.Style - w.Layout
	return w, err
}

func (t *tab) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-t.ctx.Done():
	}
}

// call runs a command whose result is of no interest.
func call[P, R any](t *tab, command cdp.Command[P, R], params P) error {
	_, err := chromedp.Call(t.ctx, command, params)
	return err
}

// ask calls one of the probe's functions.
func ask[T any](t *tab, function string, args ...any) (result T, err error) {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return result, err
	}
	text, err := chromedp.Run(t.ctx, chromedp.Evaluate[string](fmt.Sprintf("globalThis[Symbol.for('miniagent')](%q, %s)", function, list)))
	if err != nil {
		return result, err
	}
	err = json.Unmarshal([]byte(text), &result)
	return result, err
}
