package table

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/input"
)

// settle is how long the files must rest before they are read: an editor saves in several steps.
const settle = 60 * time.Millisecond

// watcher calls a function after the files of a game have changed.
type watcher struct {
	events *fsnotify.Watcher // nil if the system has none to give
	err    error
}

func newWatcher(changed func()) *watcher {
	w := &watcher{}
	if w.events, w.err = fsnotify.NewWatcher(); w.err != nil {
		return w
	}
	go func() {
		var due <-chan time.Time
		for {
			select {
			case event, open := <-w.events.Events:
				if !open {
					return
				} else if matters(event) {
					due = time.After(settle)
				}
			case <-w.events.Errors: // some events are lost, so any file may have changed
				due = time.After(settle)
			case <-due:
				changed()
			}
		}
	}()
	return w
}

func matters(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod || strings.HasPrefix(filepath.Base(event.Name), ".") {
		return false
	}
	// A name without an ending may be a folder's.
	others := []string{"", ".css", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"}
	return input.IsSource(event.Name) || slices.Contains(others, strings.ToLower(filepath.Ext(event.Name)))
}

// watch changes to a game's folders. Of a folder that only holds a named file, it watches no more than it must.
func (w *watcher) watch(folders face.Folders, order Order) {
	if w.events == nil {
		return
	}
	wanted := map[string]bool{}
	for i, named := range append([]string{order.Ruleset}, order.With...) {
		if i >= len(folders) || folders[i] == "" {
			continue
		}
		root := filepath.Clean(string(folders[i]))
		wanted[root] = true
		if info, err := os.Stat(named); err != nil || !info.IsDir() {
			continue
		}
		filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
				return fs.SkipDir
			}
			wanted[path] = entry.IsDir()
			return nil
		})
		wanted[root] = true
	}
	if order.Style != "" {
		wanted[filepath.Dir(order.Style)] = true
	}
	for _, path := range w.events.WatchList() {
		if !wanted[path] {
			w.events.Remove(path) // one that has gone needs no removing
		}
	}
	w.err = nil
	for path, isFolder := range wanted {
		if isFolder {
			w.err = cmp.Or(w.err, w.events.Add(path))
		}
	}
}

func (w *watcher) close() {
	if w.events != nil {
		w.events.Close()
	}
}
