package view

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/wording"
	"github.com/fuda/fuda/interp/seen"
)

// Styles keeps what is the same in all the views of one game. The zero value is ready for use.
type Styles struct {
	kept  []*style
	stats [bytecode.MaxPlayers + 2]int // that each reader's last view had, since the next will have about as many
	refs  []int64                      // storage
}

// style is the words that depend on the program, its settings and a language, and not on the position.
type style struct {
	program             *bytecode.Program
	language, cardNames *bytecode.Language

	stats     []namedStat
	ofKind    [][]*namedStat // filled in when a kind is first met
	public    []*namedStat
	links     []*namedStat
	blank     []*namedStat
	shown     []string    // anywhere
	shownIn   [][]string  // by zone
	zones     []seen.Zone // by place, without cards
	hostZones []int       // the places that are per card
	texts     bytecode.Texts
	cardTexts map[int]cardText // by definition
	faces     []*face          // by slot
	last      *face            // that was worded
	from      []int64          // storage
}

type namedStat struct {
	*bytecode.Stat
	name, label string
	flag        bytecode.Addr // the objects that have it, if it is a yes or no that shows only on those
}

// cardText is a card's text while its stat `text` is as written.
type cardText struct{ written, text string }

func (s *Styles) of(reader wording.Reader) *style {
	// A language that only has cards' names is made anew for each reader.
	code := func(l *bytecode.Language) string {
		if l == nil {
			return ""
		}
		return l.Code
	}
	for _, kept := range s.kept {
		if kept.program == reader.Program && kept.language == reader.Language && code(kept.cardNames) == code(reader.CardNames) {
			return kept
		}
	}
	const most = 8
	s.kept = append(s.kept[max(len(s.kept)+1-most, 0):], newStyle(reader))
	return s.kept[len(s.kept)-1]
}

func newStyle(reader wording.Reader) *style {
	p := reader.Program
	s := &style{
		program: p, language: reader.Language, cardNames: reader.CardNames,
		stats: make([]namedStat, len(p.Stats)), ofKind: make([][]*namedStat, len(p.Kinds)),
		shown: shownAnywhere(p), zones: make([]seen.Zone, len(p.Places)),
		cardTexts: map[int]cardText{},
	}
	for i := range p.Stats {
		stat := &s.stats[i]
		stat.Stat = &p.Stats[i]
		stat.name, stat.label = named(reader.Language, bytecode.OfStat, stat.Name.Text)
		if stat.Storage == bytecode.InFlag && stat.Default == 0 && !p.Reference {
			stat.flag = p.Flags[stat.Index].Set
		}
		if stat.Type.Base == bytecode.Object {
			s.links = append(s.links, stat)
		}
		if stat.Public {
			s.public = append(s.public, stat)
		}
		if stat.Name.Text == "blank" {
			s.blank = append(s.blank, stat)
		}
	}
	for i := range p.Zones {
		s.shownIn = append(s.shownIn, shownIn(p, &p.Zones[i]))
	}
	for id := range p.Places {
		if p.Places[id].PerCard {
			s.hostZones = append(s.hostZones, id)
		}
	}
	return s
}

// statsOf lists the stats that an object has.
func (v *viewing) statsOf(ref int64) []*namedStat {
	kind := int(v.m.Definition(ref).Kind)
	gained := slices.ContainsFunc(v.Program.KindFlags, func(k bytecode.KindFlag) bool { return v.m.Flag(ref, k.Flag) })
	if stats := v.style.ofKind[kind]; stats != nil && !gained {
		return stats
	}
	stats := []*namedStat{}
	for i := range v.style.stats {
		if stat := &v.style.stats[i]; v.m.IsOf(ref, stat.Kinds) {
			stats = append(stats, stat)
		}
	}
	if !gained {
		v.style.ofKind[kind] = stats
	}
	return stats
}

// emptyZone describes a place.
func (v *viewing) emptyZone(id int) *seen.Zone {
	zone, place := &v.style.zones[id], &v.Program.Places[id]
	if zone.Name != "" {
		return zone
	}
	declared, decl := wording.Reader{Program: v.Program}, &v.Program.Zones[place.Zone]
	*zone = seen.Zone{
		Name: declared.ZoneName(place), Owner: int(place.Player) - 1, InPlay: place.InPlay, Ordered: place.Ordered,
		Private: decl.Visibility == bytecode.Private,
	}
	zone.Group, zone.GroupLabel = named(v.Language, bytecode.OfZone, decl.Name.Text)
	zone.Label = label(zone.Name, v.ZoneName(place))
	if place.Slot != 0 {
		zone.Slot = declared.EnumValue(decl.Index, int64(place.Slot))
		zone.SlotLabel = label(zone.Slot, v.EnumValue(decl.Index, int64(place.Slot)))
	}
	return zone
}

// label is a name's translation, or empty if that is the same.
func label(name, translation string) string {
	if translation == name {
		return ""
	}
	return translation
}

// named gives a declared name, and its label.
func named(l *bytecode.Language, sort bytecode.Sort, declared string) (string, string) {
	name := bytecode.Spaced(declared)
	return name, label(name, l.Term(bytecode.Term{Sort: sort, Name: name}))
}
