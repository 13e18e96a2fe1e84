package agent

import (
	"context"

	"miniagent/agent/report"
)

// A bestCase is a second run of a page that thrashes, with the same geometry but
// charged for one layout a task. It starts at the first sign of thrashing, and
// runs beside the first.
type bestCase struct {
	session *Session
	result  chan *report.Report
}

func (s *Session) seeksBestCase() bool {
	return s.hooks.BestCase && len(s.Plan.Steps) > 0 && !s.Loop.Clock.Real()
}

func (s *Session) startBestCase(ctx context.Context) *bestCase {
	best := &bestCase{
		session: s.Plan.Start(Hooks{batched: true}),
		result:  make(chan *report.Report, 1),
	}
	best.session.Collector.OnMessage = func(report.Message) {}
	go func() {
		result, _ := best.session.Run(ctx) // a run that fails gives no best case
		best.result <- result
	}()
	return best
}

func (b *bestCase) addTo(inp *report.INP) {
	if result := <-b.result; result != nil && !result.Partial && result.INP != nil {
		inp.BestCase = new(min(result.INP.Value, inp.Value))
	}
}
