// Package chromium plays steps in an installed Chromium and reads what they
// cost, so that the model clock can be fitted to it and checked against it.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// A Browser is a running, headless Chromium.
type Browser struct {
	// Version is the browser's name and version, such as "Chrome/156.0.8078.159".
	Version string

	ctx     context.Context
	release context.CancelFunc
}

// Launch starts the program at path or, if that is empty, the one that the
// CHROMIUM variable names, or else a Chromium or Chrome that is installed.
// The browser ends with ctx, or when it is closed.
func Launch(ctx context.Context, path string) (*Browser, error) {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.DisableGPU,
		// Field trials would make one installation differ from the next.
		chromedp.Flag("disable-field-trial-config", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", "Translate,PaintHolding,MediaRouter,OptimizationHints"),
		chromedp.Flag("allow-pre-commit-input", true),
		chromedp.Flag("font-render-hinting", "none"),
	})
	if path == "" {
		path = os.Getenv("CHROMIUM")
	}
	if path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	allocator, release := chromedp.NewExecAllocator(ctx, options...)
	// chromedp would log the protocol events that it does not know.
	root, cancel := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	b := &Browser{ctx: root, release: func() { cancel(); release() }}
	version, err := chromedp.CallBrowser(root, browser.GetVersion, cdp.Empty{})
	if err != nil {
		b.Close()
		if path == "" && errors.Is(err, exec.ErrNotFound) {
			return nil, errors.New("no Chromium or Chrome is installed; name one with --chromium or the CHROMIUM variable")
		}
		return nil, fmt.Errorf("cannot start Chromium: %w", err)
	}
	b.Version = version.Product
	return b, nil
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() { b.release() }
