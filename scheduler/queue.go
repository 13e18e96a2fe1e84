package scheduler

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"miniagent/scheduler/timeline"
)

// A Task is one piece of work for the loop.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#concept-task
type Task struct {
	slot // its place among the delayed tasks, until it is due

	id, cause  timeline.ID
	name       string
	run        func()
	queue      *Queue // nil once it has run or been cancelled
	prev, next *Task
	order      uint64 // rises with each task queued; zero while delayed
	delayed    bool
}

// A Queue holds the ready tasks of one source and priority, oldest first.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#task-queue
type Queue struct {
	loop        *Loop
	source      timeline.Source
	priority    timeline.Priority
	first, last *Task
	wakeEvery   time.Duration
	closed      bool
}

// NewQueue makes an empty queue. The loop keeps it only while it has tasks.
func (l *Loop) NewQueue(source timeline.Source, priority timeline.Priority) *Queue {
	return &Queue{loop: l, source: source, priority: priority}
}

// Loop is the loop that runs the queue's tasks.
func (q *Queue) Loop() *Loop { return q.loop }

// Empty reports whether no task is ready in the queue.
func (q *Queue) Empty() bool { return q.first == nil }

// Post queues a task. The name says what it does, such as "setTimeout".
func (q *Queue) Post(name string, run func()) *Task { return q.PostFor(q.loop.cause, name, run) }

// PostFor queues a task on behalf of the request or job with the given ID.
func (q *Queue) PostFor(cause timeline.ID, name string, run func()) *Task {
	return q.postAt(q.loop.Clock.Now(), cause, name, run)
}

func (q *Queue) postAt(now time.Duration, cause timeline.ID, name string, run func()) *Task {
	task := &Task{cause: cause, name: name, run: run}
	if q.accepts() {
		task.due = now
		q.enqueue(task)
	}
	return task
}

// A Delay describes a timer for the record.
type Delay struct {
	Asked   time.Duration
	Granted time.Duration // after any clamp
	Nesting int
}

// PostAfter queues a task once a delay has passed. Like Chromium, the loop
// notices a due task only between tasks, so it joins its queue behind whatever
// the running task has posted.
func (q *Queue) PostAfter(delay Delay, name string, run func()) *Task {
	loop := q.loop
	timer := loop.Recorder.NewID()
	if !q.accepts() {
		return &Task{}
	}
	loop.Emit(timeline.Record{
		Kind: timeline.TimerArmed, ID: timer, Cause: loop.cause, Source: q.source, Name: name,
		Delay: delay.Granted, Since: delay.Asked, Count: delay.Nesting, At: loop.detailedLine(),
	})
	now := loop.Clock.lastRead()
	if delay.Granted <= 0 {
		return q.postAt(now, timer, name, run)
	}
	task := &Task{cause: timer, name: name, run: run, queue: q, delayed: true}
	task.due, task.seq = now+delay.Granted, loop.nextOrder()
	task.when = q.wakeTime(task.due)
	loop.delayed.add(task)
	return task
}

func (q *Queue) accepts() bool {
	if q.loop.ready+len(q.loop.delayed) >= MaxTasks {
		q.loop.Stop(ErrTooManyTasks)
	}
	return !q.closed && q.loop.err == nil
}

func (q *Queue) enqueue(task *Task) {
	task.id, task.order = q.loop.Recorder.NewID(), q.loop.nextOrder()
	q.insertAfter(q.last, task)
}

// insertAfter links a task behind prev, or at the front if prev is nil.
func (q *Queue) insertAfter(prev, task *Task) {
	loop := q.loop
	if q.first == nil {
		loop.queues = append(loop.queues, q)
	}
	task.queue, task.prev = q, prev
	if prev == nil {
		task.next, q.first = q.first, task
	} else {
		task.next, prev.next = prev.next, task
	}
	if task.next == nil {
		q.last = task
	} else {
		task.next.prev = task
	}
	loop.ready++
	record := timeline.Record{
		Kind: timeline.TaskQueued, ID: task.id, Cause: task.cause, Source: q.source, Priority: q.priority,
		Name: task.name, At: loop.detailedLine(),
	}
	loop.stamp(&record, loop.Clock.lastRead())
	loop.send(&record)
}

func (q *Queue) unlink(task *Task) {
	if task.prev == nil {
		q.first = task.next
	} else {
		task.prev.next = task.next
	}
	if task.next == nil {
		q.last = task.prev
	} else {
		task.next.prev = task.prev
	}
	task.queue, task.prev, task.next = nil, nil, nil
	q.loop.ready--
	if q.first == nil {
		at := slices.Index(q.loop.queues, q)
		q.loop.queues = slices.Delete(q.loop.queues, at, at+1)
	}
}

// Pending reports whether the task has yet to run. A nil task is not pending.
func (t *Task) Pending() bool { return t != nil && t.queue != nil }

// Cancel keeps a pending task from running.
func (t *Task) Cancel() {
	if !t.Pending() {
		return
	}
	loop := t.queue.loop
	t.run = nil
	if t.order == 0 {
		loop.delayed.remove(t)
		t.queue = nil
		loop.Emit(timeline.Record{Kind: timeline.TimerCleared, ID: t.cause})
		return
	}
	t.queue.unlink(t)
	loop.Emit(timeline.Record{Kind: timeline.TaskCancelled, ID: t.id})
}

// Adopt moves pending tasks into q, where each keeps its age. It sorts tasks.
func (q *Queue) Adopt(tasks []*Task) {
	slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(a.order, b.order) })
	var prev *Task
	for _, task := range tasks {
		if !task.Pending() || task.queue == q {
			continue
		}
		if task.order == 0 {
			task.queue = q
			continue
		}
		task.queue.unlink(task)
		next := q.first
		if prev != nil {
			next = prev.next
		}
		for next != nil && next.order < task.order {
			prev, next = next, next.next
		}
		q.insertAfter(prev, task)
		prev = task
	}
}

// Throttle lets the queue's delayed tasks become ready only at multiples of
// interval. Zero lifts the throttle.
func (q *Queue) Throttle(interval time.Duration) {
	q.wakeEvery = interval
	for _, task := range q.loop.delayed {
		if task.queue == q {
			task.when = q.wakeTime(task.due)
		}
	}
	heap.Init(&q.loop.delayed)
}

func (q *Queue) wakeTime(due time.Duration) time.Duration {
	if q.wakeEvery == 0 {
		return due
	}
	return (due + q.wakeEvery - 1).Truncate(q.wakeEvery)
}

// Close cancels the queue's tasks, and makes it ignore later ones.
func (q *Queue) Close() {
	q.closed = true
	for q.first != nil {
		q.first.Cancel()
	}
	for _, task := range slices.Clone(q.loop.delayed) {
		if task.queue == q {
			task.Cancel()
		}
	}
}

// queueDueTasks moves the delayed tasks whose time has come into their queues.
func (l *Loop) queueDueTasks(now time.Duration) {
	for l.delayed.next() <= now {
		task := l.delayed.takeFirst()
		task.due = task.when
		task.queue.enqueue(task)
	}
}

// NextWakeUp is when the first delayed task is due, or Never.
func (l *Loop) NextWakeUp() time.Duration { return l.delayed.next() }
