package lab

import (
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// saveDelay lets an editor or a bundler finish writing before the page reloads.
const saveDelay = 120 * time.Millisecond

// A watcher notices when a file of the page is saved. It watches their folders,
// since many editors save by replacing the file.
type watcher struct {
	events *fsnotify.Watcher
	files  map[string]bool
	saved  time.Time // zero if none is waiting
}

// watch adds to the files that make the page reload.
func (l *Lab) watch(files []string) {
	w := &l.watcher
	if w.events == nil {
		events, err := fsnotify.NewWatcher()
		if err != nil {
			l.say(sentence("the page will not reload when it is saved: " + err.Error()))
			return
		}
		w.events, w.files = events, map[string]bool{}
		l.running.Go(func() { l.awaitSaves(events) })
	}
	for _, file := range files {
		if file, err := filepath.Abs(file); err == nil && !w.files[file] {
			w.files[file] = true
			_ = w.events.Add(filepath.Dir(file)) // the page may have asked for a folder that is not there
		}
	}
}

func (l *Lab) awaitSaves(events *fsnotify.Watcher) {
	for {
		select {
		case _, open := <-events.Errors: // events were lost, and a save is noticed by the next
			if !open {
				return
			}
		case event, open := <-events.Events:
			if !open {
				return
			}
			l.mu.Lock()
			if w := &l.watcher; w.files[event.Name] && event.Has(fsnotify.Write|fsnotify.Create) {
				w.saved = time.Now()
			}
			l.mu.Unlock()
		}
	}
}

// settled reports, once, that files were saved and then left alone.
func (w *watcher) settled(now time.Time) bool {
	if w.saved.IsZero() || now.Sub(w.saved) < saveDelay {
		return false
	}
	w.saved = time.Time{}
	return true
}

func (w *watcher) close() {
	if w.events != nil {
		_ = w.events.Close() // nothing was written
	}
	*w = watcher{}
}
