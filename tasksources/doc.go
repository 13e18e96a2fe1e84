// Package tasksources holds the ways onto an event loop, one to a file. Each
// decides when its tasks are queued and at what priority. None knows of the DOM
// or of script: a task is a Go function.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#generic-task-sources
package tasksources
