package naming

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A save keeps digests of its events and positions, to notice a replay that fits every step and still
// goes another way. They must not notice a later engine that merely says more. So they cover only the
// names in a Scope, which the save keeps too, and leave out what the engine arranges as it likes:
// the prelude's remarks, items and effects, what each seat knows, and whose turn it is to answer.

// Scope lists the names that digests cover.
type Scope struct {
	Events map[string][]string `json:"events"` // with their parameters
	Stats  []string            `json:"stats"`
	Zones  []string            `json:"zones"`
}

// ScopeOf returns a program's stats and zones, and the events that its log shows.
func ScopeOf(program *bytecode.Program) Scope {
	scope := Scope{Events: map[string][]string{}}
	for _, info := range program.Traces {
		if info != nil && info.Event != 0 && len(info.Words) > 0 {
			event := &program.Events[info.Event]
			scope.Events[event.Name] = sortedSet(slices.Concat(scope.Events[event.Name], event.Params))
		}
	}
	for _, stat := range program.Stats {
		scope.Stats = append(scope.Stats, stat.Name.Text)
	}
	for _, zone := range program.Zones {
		if !zone.Internal && zone.Name.Text != "" {
			scope.Zones = append(scope.Zones, zone.Name.Text)
		}
	}
	scope.Stats, scope.Zones = sortedSet(scope.Stats), sortedSet(scope.Zones)
	return scope
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return append([]string{}, slices.Compact(names)...) // never null in JSON
}

// Digest is a hash.
type Digest [sha256.Size]byte

// String gives enough of it to catch an accident.
func (d Digest) String() string { return hex.EncodeToString(d[:4]) }

// Digester works out digests for the games of one program.
type Digester struct {
	program *bytecode.Program
	events  map[string][]string
	places  []namedPlace
	// These are the stats in scope that can change.
	ofGame, ofPlayers []bytecode.Stat
	ofKind            [][]bytecode.Stat

	// Storage for Position. Few cards change in a step, so each slot keeps the words that it last had.
	scratch vm.Machine
	cards   []wordedCard
	facts   []string
	text    []byte
}

// NewDigester returns a digester that covers a scope.
func NewDigester(program *bytecode.Program, scope Scope) *Digester {
	d := &Digester{program: program, events: scope.Events, ofKind: make([][]bytecode.Stat, len(program.Kinds))}
	for _, stat := range program.Stats {
		switch {
		case stat.Storage == bytecode.InDefinition || !slices.Contains(scope.Stats, stat.Name.Text):
		case stat.Storage == bytecode.InGame:
			d.ofGame = append(d.ofGame, stat)
		case stat.Storage == bytecode.InPlayer:
			d.ofPlayers = append(d.ofPlayers, stat)
		default:
			for kind := range program.Kinds {
				if stat.Kinds.Has(kind) {
					d.ofKind[kind] = append(d.ofKind[kind], stat)
				}
			}
		}
	}
	for id, place := range program.Places {
		if id != 0 && !place.Family && slices.Contains(scope.Zones, program.Zones[place.Zone].Name.Text) {
			d.places = append(d.places, namedPlace{uint16(id), placeName(program, uint16(id))})
		}
	}
	return d
}

// Events extends the digest of a game's earlier events. It does not matter where steps end.
func (d *Digester) Events(earlier Digest, entries []trace.Entry) Digest {
	for _, entry := range entries {
		if facts := d.event(entry); facts != nil {
			earlier = sha256.Sum256(append(earlier[:], strings.Join(facts, "\x00")...))
		}
	}
	return earlier
}

func (d *Digester) event(entry trace.Entry) (facts []string) {
	if entry.Kind != trace.Happened {
		return nil
	}
	if entry.Info.Authored {
		facts = slices.Clone(entry.Info.Words)
		for _, part := range entry.Parts {
			facts = append(facts, d.value(part))
		}
		return facts
	}
	event := &d.program.Events[entry.Info.Event]
	params, covered := d.events[event.Name]
	if entry.Info.Event == 0 || !covered {
		return nil
	}
	for i, arg := range entry.Args {
		if slices.Contains(params, event.Params[i]) {
			facts = append(facts, event.Params[i]+"="+d.value(arg))
		}
	}
	slices.Sort(facts)
	return append(facts, event.Name)
}

func (d *Digester) value(v state.Value) string {
	members := make([]string, len(v.Members))
	for i, member := range v.Members {
		var sight state.Sight
		if i < len(v.Sights) {
			sight = v.Sights[i]
		}
		o := describe(d.program, v.Type, member, sight)
		members[i] = o.Value + o.Card + o.Item + o.Ability
	}
	if v.Type.Shape == bytecode.Set {
		slices.Sort(members)
	}
	return strings.Join(members, "\x01")
}
