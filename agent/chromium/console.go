package chromium

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A console gathers what a page logs.
type console struct {
	mutex sync.Mutex
	lines []string
	// awaited is a line for which arrived is closed.
	awaited string
	arrived chan struct{}
}

func (t *tab) watchConsole(awaited string) (*console, error) {
	c := &console{awaited: awaited, arrived: make(chan struct{})}
	return c, chromedp.Listen(t.ctx, c.hear)
}

func (c *console) hear(message any) {
	event, ok := message.(*runtime.EventConsoleAPICalled)
	if !ok || event.Type != "log" {
		return
	}
	var words []string
	for _, arg := range event.Args {
		word := arg.Description
		if len(arg.Value) > 0 && json.Unmarshal(arg.Value, &word) != nil {
			word = string(arg.Value)
		}
		words = append(words, word)
	}
	line := strings.Join(words, " ")
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if line == c.awaited && !slices.Contains(c.lines, line) {
		close(c.arrived)
	}
	c.lines = append(c.lines, line)
}

func (c *console) await(ctx context.Context) {
	select {
	case <-c.arrived:
	case <-ctx.Done():
	}
}

func (c *console) logged() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Clone(c.lines)
}
