package agent

import (
	"fmt"
	"time"

	"miniagent/agent/page"
	"miniagent/agent/schedule"
	"miniagent/agent/steps"
	"miniagent/agent/webapi"
)

// Limits on a page that never finishes loading.
const (
	// MaxLoadTime is the page time for which a run waits for a load event.
	MaxLoadTime = 10 * time.Minute
	// MaxLoadTurns is the same in turns of the loop, for a page whose tasks starve its loading.
	MaxLoadTurns = 5_000_000
	// MaxRedirections is how many documents in a row may be left before they load.
	MaxRedirections = 100
)

// browser is the host of a web page.
type browser struct {
	*page.Page
	player *steps.Player

	ready        bool
	lastLoaded   time.Duration // when the page was last seen to be loaded
	window       *page.Window
	redirections int
	turns        int // since it was loaded
}

func (s *Session) startBrowser() *browser {
	plan := s.Plan
	_, inPieces := plan.Schedule.Find(schedule.Pieces)
	s.Page = page.New(page.Config{
		Loop: s.Loop, Meter: s.Meter, Network: s.Network, NewEngine: webapi.NewEngine,
		Width: plan.Viewport.Width, Height: plan.Viewport.Height, Seed: plan.Schedule.SeedOr(plan.Profile.Seed),
		Batched: s.hooks.batched, InPieces: inPieces, OnPaint: s.hooks.OnPaint,
	})
	s.Page.Open(plan.Site.Start)
	return &browser{Page: s.Page, player: steps.Play(s.Loop, s.Page.Input, tab{s.Page}, plan.Schedule.Steps(plan.Steps))}
}

func (b *browser) poll() (ready bool, err error) {
	if b.ready {
		return true, nil
	}
	b.player.Glance()
	if err := b.player.Err(); err != nil {
		return false, err
	}
	if b.Loaded() {
		b.lastLoaded, b.redirections, b.turns, b.ready = b.Loop.Clock.Now(), 0, 0, b.player.Done()
		return b.ready, nil
	}
	if b.Window != b.window {
		b.window = b.Window
		b.redirections++
	}
	switch b.turns++; {
	case b.turns > MaxLoadTurns:
		err = fmt.Errorf("the page did not finish loading in %d tasks: do its own tasks starve the loading?", MaxLoadTurns)
	case b.redirections > MaxRedirections:
		err = fmt.Errorf("the page navigated %d times in a row without finishing loading", MaxRedirections)
	case b.Loop.Clock.Now()-b.lastLoaded > MaxLoadTime:
		err = fmt.Errorf("the page did not finish loading in %v of page time", MaxLoadTime)
	}
	return false, err
}

func (b *browser) stoppable() bool { return !b.Perf.AwaitsPaint() }

func (b *browser) began() bool { return b.Window != nil }
