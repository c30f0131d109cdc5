package table

import (
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/cmd/fuda/internal/mat"
)

// The limits, which docs/limits.md states.
const (
	maxHeaderKB = 16
	// maxBodyKB is for the links that can be a stranger's.
	maxBodyKB     = 8
	maxHostBodyMB = 2
	// Each link has so many requests a second, after a burst, and so many moves and questions waiting at once.
	maxRate    = 100
	maxBurst   = 500
	maxPending = 8

	maxTabs       = 16
	maxSpectators = 200
	maxNameLength = 30
	maxNoteLength = 1000
	maxNotes      = 200
	maxNotices    = 200

	patienceSeconds = 10
	patience        = patienceSeconds * time.Second
	heartbeat       = 20 * time.Second
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
	"font-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// link is a screen's address. The host's stays on this machine, even behind a proxy.
func (t *Table) link(s *screen) string {
	if t.Public != nil && s.role != forHost {
		return t.Public.JoinPath(s.token).String() + "/"
	}
	address := t.listener.Addr().(*net.TCPAddr)
	ip := address.IP
	if ip.IsUnspecified() {
		ip = net.IPv4(127, 0, 0, 1)
		if s.role != forHost {
			ip = ownAddress(ip)
		}
	}
	return "http://" + net.JoinHostPort(ip.String(), strconv.Itoa(address.Port)) + "/" + s.token + "/"
}

// ownAddress is this machine's on its network, if it has one.
func ownAddress(otherwise net.IP) net.IP {
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return network.IP
		}
	}
	return otherwise
}

// isOwn reports whether a request's Host names this table. A name that someone else has pointed at this machine
// does not, or their page could read it as its own.
func (t *Table) isOwn(r *http.Request) bool {
	if t.Public != nil && strings.EqualFold(r.Host, t.Public.Host) {
		return true
	}
	name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if ip, err := netip.ParseAddr(name); err == nil {
		reached, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return ip.IsLoopback() || reached != nil && ip.Unmap() == reached.AddrPort().Addr().Unmap()
	}
	machine, _ := os.Hostname()
	machine = strings.ToLower(machine)
	return name == "localhost" || machine != "" && (name == machine || name == machine+".local")
}

// isOwnOrigin is true of a request that no page has made, which needs a token like any other.
func (t *Table) isOwnOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host) ||
		t.Public != nil && strings.EqualFold(origin, t.Public.Scheme+"://"+t.Public.Host)
}

func (t *Table) screenOf(token string) (found *screen) {
	for _, s := range *t.screens.Load() {
		if subtle.ConstantTimeCompare([]byte(s.token), []byte(token)) == 1 {
			found = s
		}
	}
	return found
}

func (t *Table) handler() http.Handler {
	routes := http.NewServeMux()
	handle := func(pattern string, hostOnly bool, serve func(http.ResponseWriter, *http.Request, *screen)) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			switch s := t.screenOf(r.PathValue("token")); {
			case s == nil:
				noSuchLink(w, r)
			case !s.rate.Allow():
				tooMany(w)
			case hostOnly && s.role != forHost:
				http.Error(w, "that is for the host", http.StatusForbidden)
			default:
				serve(w, r, s)
			}
		})
	}
	handle("GET /{token}/{$}", false, t.page)
	handle("GET /{token}/events", false, t.events)
	handle("GET /{token}/table.css", false, t.style)
	handle("GET /{token}/script/{name}", false, script)
	handle("GET /{token}/picture/{number}", false, t.picture)
	handle("POST /{token}/do/{verb}", false, t.do)
	handle("GET /{token}/new", true, t.startPage)
	handle("POST /{token}/new", true, t.startGame)
	handle("POST /{token}/save", true, t.download)
	routes.HandleFunc("/", noSuchLink)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		http.NewResponseController(w).SetReadDeadline(time.Now().Add(patience))
		switch {
		case !t.isOwn(r):
			http.Error(w, "this table is not at that address; behind a proxy, give it with --url", http.StatusForbidden)
		case !t.isOwnOrigin(r):
			http.Error(w, "another site's page cannot use this table", http.StatusForbidden)
		default:
			routes.ServeHTTP(w, r)
		}
	})
}

func noSuchLink(w http.ResponseWriter, _ *http.Request) {
	http.Error(w, "This link opens no table here. Ask the host for today's.", http.StatusNotFound)
}

func tooMany(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "1")
	http.Error(w, "too many requests", http.StatusTooManyRequests)
}

// readBody decodes a request's JSON, or refuses the request.
func readBody(w http.ResponseWriter, r *http.Request, s *screen, into any) (ok bool) {
	limit := int64(maxBodyKB << 10)
	if s.role == forHost {
		limit = maxHostBodyMB << 20
	}
	var data []byte
	var err error = &http.MaxBytesError{}
	if r.ContentLength <= limit {
		data, err = io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	}
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		http.Error(w, "this request is too large", http.StatusRequestEntityTooLarge)
		return false
	} else if err != nil || json.Unmarshal(data, into) != nil {
		http.Error(w, "this request cannot be read", http.StatusBadRequest)
		return false
	}
	return true
}

func (t *Table) page(w http.ResponseWriter, r *http.Request, s *screen) {
	l := t.look.Load()
	if l == nil {
		t.startPage(w, r, s) // without a game, the host's is the only link
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	l.pages.ExecuteTemplate(w, "page", struct { // it fails only if the browser has gone
		Title, Code, Key        string
		IsHost, Plays, HasRules bool
	}{l.printed.Title, l.language.Code, l.key, s.role == forHost, s.role != forSpectators, l.hasRules})
}

func (t *Table) style(w http.ResponseWriter, _ *http.Request, _ *screen) {
	page, _ := web.ReadFile("web/table.css")
	style := face.Style + mat.Style + string(page)
	if l := t.look.Load(); l != nil {
		style += l.style
	}
	w.Header().Set("Content-Type", "text/css; charset=utf-8")
	io.WriteString(w, style)
}

func script(w http.ResponseWriter, r *http.Request, _ *screen) {
	name := r.PathValue("name")
	text, err := web.ReadFile("web/" + name)
	if name == "face.js" {
		text, err = []byte(face.Script), nil
	}
	if err != nil || !strings.HasSuffix(name, ".js") {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Write(text)
}

// picture serves one that a card names. It has been read already, so no request reaches the disk.
func (t *Table) picture(w http.ResponseWriter, r *http.Request, _ *screen) {
	l := t.look.Load()
	number, err := strconv.Atoi(r.PathValue("number"))
	if l == nil || err != nil || number < 0 || number >= len(l.cards.Set.Pictures) {
		http.NotFound(w, r)
		return
	}
	picture := l.cards.Set.Pictures[number]
	w.Header().Set("Content-Type", picture.Type)
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	w.Header().Set("Cache-Control", "private, max-age=86400") // its address has its digest
	w.Write(picture.Data)
}
