package chromium

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

// A trace counts the layouts that have the page's script on their stack. Nothing
// else tells those that were forced from those of a frame.
type trace struct {
	tab      *tab
	forced   int
	complete chan *tracing.EventTracingComplete
}

func (t *tab) startTrace() (*trace, error) {
	tr := &trace{tab: t, complete: make(chan *tracing.EventTracingComplete, 1)}
	err := chromedp.Listen(t.ctx, tr.hear)
	if err == nil {
		err = call(t, tracing.Start, tracing.StartParams{TraceConfig: &tracing.TraceConfig{
			IncludedCategories: []string{"devtools.timeline", "disabled-by-default-devtools.timeline.stack"},
			ExcludedCategories: []string{"*"},
		}})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot trace Chromium: %w", err)
	}
	return tr, nil
}

func (tr *trace) hear(message any) {
	switch message := message.(type) {
	case *tracing.EventTracingComplete:
		tr.complete <- message
	case *tracing.EventDataCollected:
		for _, raw := range message.Value {
			var event struct {
				Name string
				Args struct {
					BeginData struct{ StackTrace []struct{ URL string } }
				}
			}
			// The probe's frames have no URL.
			if stack := &event.Args.BeginData.StackTrace; json.Unmarshal(raw, &event) == nil &&
				event.Name == "Layout" && len(*stack) > 0 && (*stack)[0].URL != "" {
				tr.forced++
			}
		}
	}
}

func (tr *trace) finish() (forced int, err error) {
	if err := call(tr.tab, tracing.End, cdp.Empty{}); err != nil {
		return 0, err
	}
	select {
	case end := <-tr.complete:
		if end.DataLossOccurred {
			return 0, errors.New("the page did more than Chromium's trace can hold")
		}
		return tr.forced, nil
	case <-tr.tab.ctx.Done():
		return 0, tr.tab.ctx.Err()
	}
}
