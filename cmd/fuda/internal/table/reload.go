package table

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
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

// reload replays the game under its files as they are now. If it cannot, the game stays, and the host is told why.
func (t *Table) reload() {
	t.lock(true)
	defer t.mutex.Unlock()
	g := t.game
	if g == nil {
		return
	}
	g.diverged = nil
	program, err := t.recompile()
	if err == nil && program != nil {
		err = t.useRules(program, false)
	}
	g.mistake = err
	if err == nil {
		t.redress()
	}
	t.watcher.watch(g.folders, g.Order)
	t.proceed()
}

// recompile gives nil if the sources are those in use.
func (t *Table) recompile() (*dsl.Program, error) {
	g := t.game
	if g.Order.Ruleset == "" {
		return nil, nil
	}
	ruleset, err := t.Shelf.Read(g.Order)
	if err != nil {
		return nil, err
	}
	files := ruleset.Files()
	var inUse, lists []dsl.File
	for _, file := range g.program().Ruleset().Files() {
		if load.IsFromFlag(file) {
			lists = append(lists, file)
		} else if !strings.HasPrefix(file.Name, "<") { // what the console has added, the game adds again
			inUse = append(inUse, file)
		}
	}
	if slices.Equal(files, inUse) {
		return nil, nil
	} else if lists != nil {
		ruleset = ruleset.With(lists...)
	}
	return ruleset.Compile(g.program().Variants()...)
}

func (t *Table) useRules(program *dsl.Program, anyway bool) error {
	g := t.game
	_, err := g.match.Reload(program, anyway)
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok && diverged.Game != nil {
		g.diverged = &divergence{program, diverged.Step}
	}
	if err == nil {
		g.jumped()
		g.announce(g.say().Say("The rules were reloaded."))
	}
	return err
}

// redress makes the look again, for the game's program and files as they are now.
func (t *Table) redress() {
	g := t.game
	look, err := t.newLook(g.Order, g.program())
	if err != nil {
		g.mistake = err
		return
	}
	g.look = look
	t.look.Store(look)
}

// reloadAnyway gives up the steps that no longer fit the rules.
func (t *Table) reloadAnyway(r request) error {
	g := t.game
	if g.diverged == nil {
		return g.stale()
	}
	program := g.diverged.program
	return t.propose(r.screen, g.say().Say("The host asks to go back to an earlier point."), func(t *Table) error {
		err := t.useRules(program, true)
		if err == nil {
			g.mistake = nil
			t.redress()
		}
		return err
	})
}
