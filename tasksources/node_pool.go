package tasksources

import (
	"slices"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// libuv's default and greatest numbers of pool threads.
const (
	DefaultPoolSize = 4
	maxPoolSize     = 1024
)

// A pool models the threads on which Node reads files and derives keys. Each
// has a core to itself.
type pool struct {
	threads []*scheduler.Arrival // the end of each thread's job, or nil if it is free
	waiting []poolJob
}

type poolJob struct {
	id       timeline.ID
	name     string
	duration time.Duration
	done     func()
}

// Submit gives the pool a job that holds a thread for duration, once one is
// free. Then done runs in the poll phase.
func (n *Node) Submit(name string, duration time.Duration, done func()) {
	if n.ended {
		return
	}
	if len(n.pool.waiting) >= scheduler.MaxTasks {
		n.loop.Stop(scheduler.ErrTooManyTasks)
		return
	}
	if n.pool.threads == nil {
		n.pool.threads = make([]*scheduler.Arrival, min(max(n.PoolSize(), 1), maxPoolSize))
	}
	job := poolJob{n.loop.Recorder.NewID(), name, duration, done}
	n.refs++
	n.loop.Emit(timeline.Record{Kind: timeline.PoolJobQueued, ID: job.id, Cause: n.loop.Task(), Name: name})
	n.pool.waiting = append(n.pool.waiting, job)
	n.startJob()
}

func (n *Node) startJob() {
	p := &n.pool
	thread := slices.Index(p.threads, nil)
	if thread < 0 || len(p.waiting) == 0 {
		return
	}
	job := p.waiting[0]
	p.waiting = p.waiting[1:]
	p.threads[thread] = n.loop.At(n.loop.Clock.Now()+job.duration, func() {
		p.threads[thread] = nil
		n.poll.PostFor(job.id, job.name, n.callback(func() {
			n.refs--
			job.done()
		}))
		n.startJob()
	})
	n.loop.Emit(timeline.Record{Kind: timeline.PoolJobStarted, ID: job.id, Name: job.name, Count: thread, Delay: job.duration})
}

func (p *pool) stop() {
	p.waiting = nil
	for _, end := range p.threads {
		end.Cancel()
	}
}
