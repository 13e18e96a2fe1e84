package tasksources

import (
	"slices"
	"time"

	"miniagent/scheduler"
	"miniagent/scheduler/timeline"
)

// TaskPriority is a priority that script can ask for.
type TaskPriority uint8

// The priorities of scheduler.postTask.
const (
	UserVisible TaskPriority = iota
	UserBlocking
	Background
)

var taskPriorities = [...]struct {
	name               string
	task, continuation timeline.Priority
}{
	UserVisible:  {"user-visible", timeline.Normal, timeline.NormalContinuation},
	UserBlocking: {"user-blocking", timeline.High, timeline.HighContinuation},
	Background:   {"background", timeline.Low, timeline.LowContinuation},
}

func (p TaskPriority) String() string { return taskPriorities[p].name }

// ParseTaskPriority reads a priority by its name in the standard.
func ParseTaskPriority(name string) (TaskPriority, bool) {
	for p, row := range taskPriorities {
		if row.name == name {
			return TaskPriority(p), true
		}
	}
	return UserVisible, false
}

// Posted is the task source of scheduler.postTask and scheduler.yield.
//
// https://wicg.github.io/scheduling-apis/#sec-scheduling-tasks-processing-model
type Posted struct {
	tasks, continuations [len(taskPriorities)]*scheduler.Queue
}

// NewPosted makes the source.
func NewPosted(loop *scheduler.Loop) *Posted {
	s := &Posted{}
	for p, row := range taskPriorities {
		s.tasks[p] = loop.NewQueue(timeline.FromPostTask, row.task)
		s.continuations[p] = loop.NewQueue(timeline.FromPostTask, row.continuation)
	}
	return s
}

// Post queues a task after a delay, which may be zero. If group is not nil,
// the task takes the group's priority instead, and follows its changes.
func (s *Posted) Post(priority TaskPriority, group *PriorityGroup, delay time.Duration, run func()) *scheduler.Task {
	const name = "scheduler.postTask"
	if group != nil {
		priority = group.Priority
	}
	var task *scheduler.Task
	if delay > 0 {
		task = s.tasks[priority].PostAfter(scheduler.Delay{Asked: delay, Granted: delay}, name, run)
	} else {
		task = s.tasks[priority].Post(name, run)
	}
	if group != nil {
		group.tasks = appendPending(group.tasks, task)
	}
	return task
}

// Yield queues a continuation, which runs ahead of the tasks of its priority.
func (s *Posted) Yield(priority TaskPriority, group *PriorityGroup, run func()) *scheduler.Task {
	if group != nil {
		priority = group.Priority
	}
	task := s.continuations[priority].Post("scheduler.yield", run)
	if group != nil {
		group.continuations = appendPending(group.continuations, task)
	}
	return task
}

// A PriorityGroup is the tasks that take their priority from one TaskSignal.
type PriorityGroup struct {
	Priority             TaskPriority
	tasks, continuations []*scheduler.Task
}

// SetPriority moves a group's waiting tasks, each keeping its age.
func (s *Posted) SetPriority(group *PriorityGroup, priority TaskPriority) {
	group.Priority = priority
	s.tasks[priority].Adopt(group.tasks)
	s.continuations[priority].Adopt(group.continuations)
}

// appendPending drops the finished tasks whenever the list would have to grow.
func appendPending(tasks []*scheduler.Task, task *scheduler.Task) []*scheduler.Task {
	if len(tasks) == cap(tasks) {
		tasks = slices.DeleteFunc(tasks, func(t *scheduler.Task) bool { return !t.Pending() })
		tasks = slices.Grow(tasks, len(tasks))
	}
	return append(tasks, task)
}

// SetHidden throttles the delayed tasks of a hidden page, or lifts the throttle.
func (s *Posted) SetHidden(hidden bool) {
	for _, queue := range s.tasks {
		queue.Throttle(wakeUpInterval(hidden))
	}
}

// Close cancels every task for good.
func (s *Posted) Close() {
	for p := range taskPriorities {
		s.tasks[p].Close()
		s.continuations[p].Close()
	}
}
