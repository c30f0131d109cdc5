package report

import (
	"context"
	"encoding/json"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/interp/sim"
)

// seen is what testdata/probe.html finds. The lists are the first deck's cards, from the top.
type seen struct {
	Title                    string
	Scripts, Foreign         int
	Ranked, Down, Up, ByName []string
	Found                    []string
	Sorted                   string
	Focusable, Overflows     bool
}

// inChromium returns a page's DOM once it has loaded.
func inChromium(t *testing.T, url string) string {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // only so that a failure does not hang
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, append(args, url)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(dom)
}

func TestReportInChromium(t *testing.T) {
	page, err := awkward(t, sim.Options{Games: 3000}).HTML()
	if err != nil {
		t.Fatal(err)
	}
	var strays atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			http.ServeFile(w, r, "testdata/probe.html")
		case "/report.html":
			w.Write(page)
		default:
			strays.Add(1)
		}
	}))
	defer server.Close()
	dom := inChromium(t, server.URL)
	var got seen
	if found := regexp.MustCompile(`<pre>(.+)</pre>`).FindStringSubmatch(dom); found == nil || json.Unmarshal([]byte(html.UnescapeString(found[1])), &got) != nil {
		t.Fatalf("the probe gave no answer:\n%s", dom)
	}
	strongestFirst := slices.Clone(awkwardNames)
	slices.Reverse(strongestFirst)
	want := seen{
		Title: markup + " simulation", Scripts: 1, Ranked: strongestFirst, Down: strongestFirst, Up: awkwardNames,
		ByName: []string{"1/2", "Wolf", awkwardNames[2]}, Found: []string{"＠SUM(A1)"}, Sorted: "Card ascending", Focusable: true,
	}
	// Where signs go among letters depends on the browser's language.
	got.ByName = slices.DeleteFunc(got.ByName, func(name string) bool { return !slices.Contains(want.ByName, name) })
	if diff := cmp.Diff(want, got); diff != "" || strays.Load() > 0 {
		t.Errorf("the page asked for %d other files, and shows (-want +got):\n%s", strays.Load(), diff)
	}
}
