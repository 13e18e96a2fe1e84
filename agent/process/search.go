package process

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	"miniagent/agent"
	"miniagent/agent/explore"
	"miniagent/agent/report"
)

// explore serves a search, and exits.
func (c *child) explore(plan *agent.Plan) {
	running := new(runningSessions)
	var first sync.Once
	result, err := explore.Search(context.Background(), plan, explore.Options{
		Runs:     c.job.Explore,
		Progress: func(done int) { _ = sendJSON(c.out, progressFrame, done) }, // a number always encodes
		Watch: func(session *agent.Session) func() {
			first.Do(func() {
				c.session = session
				w := &watchdog{child: c}
				w.search = running
				go c.listen()
				go w.run()
			})
			return running.add(session)
		},
	})
	if err != nil {
		c.refuse(err)
	}
	c.ending.Lock()
	plain := result.Report
	for _, message := range plain.Console {
		c.message(message)
	}
	result.Report = nil
	if err := sendJSON(c.out, explorationFrame, result); err != nil {
		c.refuse(err)
	}
	c.conclude(plain)
}

// runningSessions lists the runs of a search that are under way, oldest first.
type runningSessions struct {
	mu   sync.Mutex
	list []*agent.Session
}

func (r *runningSessions) add(session *agent.Session) (remove func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.list = append(r.list, session)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.list = slices.DeleteFunc(r.list, func(other *agent.Session) bool { return other == session })
	}
}

// followSearch turns the watchdog to the oldest run, which a stuck one soon is.
func (w *watchdog) followSearch() {
	if w.search == nil || !w.ending.TryLock() {
		return
	}
	defer w.ending.Unlock()
	w.search.mu.Lock()
	defer w.search.mu.Unlock()
	if len(w.search.list) == 0 {
		w.noRecords = 0
	} else if oldest := w.search.list[0]; oldest != w.session {
		w.session, w.seen = oldest, report.Activity{}
	}
}

func decodeFor[T any](listener func(T), payload []byte) error {
	var value T
	err := json.Unmarshal(payload, &value)
	if err == nil && listener != nil {
		listener(value)
	}
	return err
}
