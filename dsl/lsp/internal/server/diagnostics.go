package server

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/fuda/fuda/dsl/lsp/internal/analysis"
	"github.com/fuda/fuda/dsl/lsp/internal/workspace"
)

// pause is how long typing must stop before the games are checked.
const pause = 150 * time.Millisecond

// publishChanges runs until ctx ends. It does one check at a time, and drops the result of one
// that an edit has overtaken.
func (s *server) publishChanges(ctx context.Context) error {
	var quiet <-chan time.Time
	var shown map[string]publication
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.changed:
			quiet = time.After(pause)
		case <-quiet:
			current := s.diagnose()
			if len(s.changed) > 0 || ctx.Err() != nil {
				continue
			}
			for _, p := range news(shown, current) {
				if err := s.conn.notify("textDocument/publishDiagnostics", p); err != nil {
					return err
				}
			}
			shown = current
		}
	}
}

// news lists the files whose diagnostics have changed, with an empty list for those that had some.
func news(shown, current map[string]publication) (changed []publication) {
	for _, uri := range slices.Sorted(maps.Keys(shown)) {
		if _, still := current[uri]; !still && len(shown[uri].Diagnostics) > 0 {
			changed = append(changed, publication{URI: uri, Diagnostics: []diagnostic{}})
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(current)) {
		if !reflect.DeepEqual(shown[uri], current[uri]) {
			changed = append(changed, current[uri])
		}
	}
	return changed
}

// diagnose covers every file of every game that has one open, by URI.
func (s *server) diagnose() map[string]publication {
	all, done := map[string]publication{}, map[*analysis.Game]bool{}
	type sighting struct {
		location
		message string
	}
	seen := map[sighting]bool{} // games can share files
	add := func(uri string, d diagnostic) {
		const mostInFile = 500
		p, key := all[uri], sighting{location{uri, d.Range}, d.Message}
		if !seen[key] && len(p.Diagnostics) < mostInFile {
			p.URI, p.Diagnostics = uri, append(p.Diagnostics, d)
			all[uri], seen[key] = p, true
		}
	}
	buffers := slices.DeleteFunc(s.workspace.Buffers(), func(b workspace.Buffer) bool { return workspace.IsCopy(b.URI) })
	for _, buffer := range buffers {
		all[buffer.URI] = publication{URI: buffer.URI, Version: &buffer.Version, Diagnostics: []diagnostic{}}
	}
	for _, buffer := range buffers {
		if err := s.diagnoseGame(buffer.URI, done, add); err != nil {
			add(buffer.URI, diagnostic{Severity: severityError, Code: "load", Source: "fuda", Message: err.Error()})
		}
	}
	return all
}

func (s *server) diagnoseGame(uri string, done map[*analysis.Game]bool, add func(uri string, d diagnostic)) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = internalError(fault)
		}
	}()
	game, _, err := s.workspace.Game(uri)
	if err != nil || done[game] {
		return err
	}
	done[game] = true
	v := s.view(game)
	for _, finding := range game.Findings() {
		at, err := v.location(finding.Span)
		if err != nil {
			return err
		}
		add(at.URI, v.diagnostic(finding))
	}
	return nil
}

func (v view) diagnostic(f analysis.Finding) diagnostic {
	d := diagnostic{Range: v.rangeOf(f.Span), Severity: severityError, Code: f.Code, Source: "fuda", Message: f.Message}
	if f.Warning {
		d.Severity = severityWarning
	}
	for _, note := range f.Related {
		if at, err := v.location(note.Span); err == nil {
			d.Related = append(d.Related, related{at, note.Message})
		}
	}
	return d
}
