package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// role is whose a link is: a seat's from 0, or one of these.
type role int

const (
	forHost role = -1 - iota
	forSpectators
)

// screen is a link, with the pages that have it open.
type screen struct {
	role  role
	token string
	// rate and pending bound its requests.
	rate    *rate.Limiter
	pending chan struct{}
	// gone is closed when the link stops working.
	gone chan struct{}

	mutex   sync.Mutex
	streams map[chan struct{}]bool
	frame   frame
}

// frame has the parts of a page by their names, each as a string of JSON. It never changes.
type frame map[string]json.RawMessage

func newScreen(r role, token string) *screen {
	return &screen{
		role: r, token: token, rate: rate.NewLimiter(maxRate, maxBurst), pending: make(chan struct{}, maxPending),
		gone: make(chan struct{}), streams: map[chan struct{}]bool{},
	}
}

// replaceScreens gives the table a screen for each of its game's tokens, and ends the others.
func (t *Table) replaceScreens() {
	old, screens := *t.screens.Load(), []*screen{t.host}
	add := func(r role, token string) {
		if i := slices.IndexFunc(old, func(s *screen) bool { return s.token == token }); i >= 0 {
			screens = append(screens, old[i])
		} else if token != "" {
			screens = append(screens, newScreen(r, token))
		}
	}
	for i, seat := range t.game.Seats {
		add(role(i), seat.Token)
	}
	add(forSpectators, t.game.Spectators)
	t.screens.Store(&screens)
	for _, s := range old {
		if !slices.Contains(screens, s) {
			close(s.gone)
		}
	}
}

// ended reports whether the link has stopped working, as it may have while a request waited.
func (s *screen) ended() bool {
	select {
	case <-s.gone:
		return true
	default:
		return false
	}
}

// seatAt is the seat that a screen shows and plays now, or match.Nobody.
func (g *game) seatAt(s *screen) int {
	switch {
	case s.role == forSpectators:
		return match.Nobody
	case s.role != forHost:
		return int(s.role)
	case g.handOver() != match.Nobody:
		return match.Nobody
	}
	if next := g.shared.Next(); next != match.Nobody && g.Judge && !g.busy {
		g.shared.HandTo(next) // a judge has nothing to hide
	}
	return g.shared.Seated()
}

// handOver is the person who must say that they have the host's screen before it shows more, or match.Nobody.
func (g *game) handOver() int {
	if g.Judge || g.busy {
		return match.Nobody
	}
	return g.shared.Next()
}

// viewer is whose eyes a screen has.
func (g *game) viewer(s *screen) interp.Viewer {
	if s.role == forHost && g.Judge {
		return interp.Judge
	}
	return interp.Seat(g.seatAt(s))
}

// publish writes what has changed to disk, and only then shows it.
func (t *Table) publish() {
	g := t.game
	if seat := g.seatAt(t.host); seat != match.Nobody && t.host.isOpen() && !g.Seats[seat].Seen {
		g.Seats[seat].Seen, g.reseated = true, true
	}
	t.keep()
	for _, s := range *t.screens.Load() {
		if s.isOpen() {
			s.show(t.draw(s))
		}
	}
}

func (s *screen) isOpen() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.streams) > 0
}

func (s *screen) show(parts map[string]template.HTML) {
	next := frame{}
	for name, html := range parts {
		var quoted bytes.Buffer
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		encoder.Encode(html) // a string always can be
		next[name] = bytes.TrimSpace(quoted.Bytes())
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.streams) > 0 {
		s.frame = next
	}
	for changed := range s.streams {
		select {
		case changed <- struct{}{}:
		default: // it has yet to send the last, and will send this one in its place
		}
	}
}

// listen adds a stream, or gives nil if the screen has too many. drawn says that the screen has a frame already.
func (s *screen) listen() (changed chan struct{}, drawn bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	most := maxTabs
	if s.role == forSpectators {
		most = maxSpectators
	}
	if len(s.streams) >= most {
		return nil, false
	}
	changed = make(chan struct{}, 1)
	s.streams[changed] = true
	if s.frame != nil {
		changed <- struct{}{}
	}
	return changed, s.frame != nil
}

func (s *screen) stopListening(changed chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.streams, changed)
	if len(s.streams) == 0 {
		s.frame = nil // nothing keeps it up to date
	}
}

// welcome draws the first frame of a screen.
func (t *Table) welcome(s *screen) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.game == nil || s.ended() {
		return
	} else if s.role >= 0 {
		t.game.join(int(s.role))
	}
	t.publish()
}

// events streams a screen's frames. A step that shows a screen nothing sends it nothing, so that it cannot count
// hidden steps.
func (t *Table) events(w http.ResponseWriter, r *http.Request, s *screen) {
	changed, drawn := s.listen()
	if changed == nil {
		http.Error(w, "this link is open in too many pages", http.StatusTooManyRequests)
		return
	}
	defer s.stopListening(changed)
	if !drawn {
		t.welcome(s)
	}

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for a proxy
	out, beat, sent := http.NewResponseController(w), time.Tick(heartbeat), frame{}
	out.SetReadDeadline(time.Time{})
	for message := []byte("retry: 500\n\n"); ; {
		out.SetWriteDeadline(time.Now().Add(patience))
		if _, err := w.Write(message); err != nil || out.Flush() != nil {
			return
		}
		select {
		case <-changed:
			s.mutex.Lock()
			latest := s.frame
			s.mutex.Unlock()
			message, sent = latest.since(sent), latest
		case <-beat:
			message = []byte(":\n\n")
		case <-s.gone:
			return
		case <-r.Context().Done():
			return
		}
	}
}

// since is an event with the parts that differ from an earlier frame's, or nothing.
func (f frame) since(earlier frame) (event []byte) {
	opening := "data: {"
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !bytes.Equal(f[name], earlier[name]) {
			event, opening = append(fmt.Appendf(event, "%s%q:", opening, name), f[name]...), ","
		}
	}
	if event == nil {
		return nil
	}
	return append(event, "}\n\n"...)
}
