package wording

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Option is an option in words.
type Option struct {
	Text, Card string
	// Value is what is chosen, without the label of its action.
	Value string
	// Number is the machine's number for it.
	Number int
	// Duplicate says that an earlier option has the same result.
	Duplicate bool

	group    int
	sight    state.Sight
	zone     int64
	position int
}

// Object is the card, item or effect that the option is about, or that holds its ability.
func (o Option) Object() int64 { return o.sight.Ref }

// Prompt words the open decision.
func (r Reader) Prompt(m *vm.Machine) string {
	question := r.sentence(m.Prompt().Text.Words, m.CaptureAll(m.Prompt().Text.Parts))
	if card := r.Card(m.Look(m.Asker())); card != "" && !strings.Contains(question, card) {
		return card + ": " + question
	}
	return question
}

// List gives the open decision's options in the reader's order, with no words yet. Cards are listed by
// where they lie: the machine's order follows their identities, which could give a hidden card away.
func (r Reader) List(m *vm.Machine) []Option {
	options := make([]Option, m.Decision().Options)
	var positions []int32 // by slot and from 1, for the zones that have been met
	var group *bytecode.OptionGroup
	groups := 0
	for n := range options {
		offered, o := m.Option(n), &options[n]
		if offered.Group != group {
			group, groups = offered.Group, groups+1
		}
		o.Number, o.group, o.sight = n, groups, sightOf(m, offered)
		ref := o.sight.Ref
		if !m.Exists(ref) || !r.Program.Definitions[o.sight.Definition].IsCard {
			continue
		}
		if positions == nil {
			positions = make([]int32, m.Slots())
		}
		o.zone = m.ZoneOf(ref)
		if positions[state.SlotOf(ref)] == 0 {
			for i, card := range m.CardsFor(int(uint16(o.zone)), r.Seats) {
				positions[state.SlotOf(card)] = int32(i + 1)
			}
		}
		o.position = int(positions[state.SlotOf(ref)] - 1)
	}
	slices.SortStableFunc(options, func(a, b Option) int {
		return cmp.Or(a.group-b.group, cmp.Compare(uint16(a.zone), uint16(b.zone)), a.position-b.position)
	})
	return options
}

func sightOf(m *vm.Machine, offered vm.Option) state.Sight {
	switch base := offered.Group.Options.Type.Base; {
	case offered.Group.Domain == bytecode.Labelled:
	case base == bytecode.Object:
		return m.Look(offered.Value)
	case base == bytecode.Ability:
		return m.Look(m.Holder(offered.Value))
	}
	return state.Sight{}
}

// Options is List, in words.
func (r Reader) Options(m *vm.Machine) []Option {
	options := r.List(m)
	firsts, unclear := map[string]*Option{}, map[string]bool{}
	for i := range options {
		o := &options[i]
		r.word(m, o)
		if first := firsts[o.Text]; first == nil {
			firsts[o.Text] = o
		} else if !r.alike(*first, *o) {
			unclear[o.Text] = true
		}
	}
	r.markDuplicates(m, options)
	for i := range options {
		if o := &options[i]; o.zone != 0 && (unclear[o.Text] || o.Card == "" || !m.Prompt().Menu) {
			o.Text += r.whereabouts(m, *o, unclear[o.Text])
		}
	}
	return options
}

// markDuplicates compares each option with one of each sort of its namesakes before it.
func (r Reader) markDuplicates(m *vm.Machine, options []Option) {
	type namesakes struct {
		group int
		card  string
	}
	sorts, interchangeable := map[namesakes][]int64{}, m.Interchanger()
	for i := range options {
		o, place := &options[i], &r.Program.Places[uint16(options[i].zone)]
		unique := o.zone != 0 && (place.InPlay || place.Ordered)
		if unique || o.Card == "" || m.Option(o.Number).Group.Options.Type.Base != bytecode.Object {
			continue
		}
		key := namesakes{o.group, o.Card}
		o.Duplicate = slices.ContainsFunc(sorts[key], func(ref int64) bool { return interchangeable(ref, o.sight.Ref) })
		if !o.Duplicate {
			sorts[key] = append(sorts[key], o.sight.Ref)
		}
	}
}

// Distinct returns the options' texts, with " #2", " #3" after those that repeat an earlier one.
func Distinct(options []Option) []string {
	texts, counts := make([]string, len(options)), map[string]int{}
	for i, option := range options {
		texts[i] = option.Text
		if counts[option.Text]++; counts[option.Text] > 1 {
			texts[i] += " #" + strconv.Itoa(counts[option.Text])
		}
	}
	return texts
}

func (r Reader) word(m *vm.Machine, o *Option) {
	offered := m.Option(o.Number)
	group := offered.Group
	o.Text = group.Label
	if group.Domain == bytecode.Labelled {
		return
	}
	o.Value = r.Value(m.Capture(group.Options.Type.Element(), []int64{offered.Value}))
	o.Text = o.Value
	if group.Label != "" {
		o.Text = group.Label + " " + o.Value
	}
	if base := group.Options.Type.Base; base == bytecode.Object || base == bytecode.Ability {
		o.Card = r.Card(o.sight)
	}
}

func (r Reader) whereabouts(m *vm.Machine, o Option, hasNamesake bool) string {
	where := r.Zone(o.zone, m.Capture(bytecode.Type{Base: bytecode.Zone}, []int64{o.zone}).Sights[0])
	if hasNamesake && state.CountBits(m.Wide(m.Place(o.zone).Set)) > 1 {
		where += ", card " + strconv.Itoa(o.position+1)
	}
	return " in " + where
}

// alike reports whether two options with one text need not be told apart: they are copies that
// lie in the same pile, where cards carry no state.
func (r Reader) alike(a, b Option) bool {
	place := &r.Program.Places[uint16(a.zone)]
	return a.zone == b.zone && a.Card != "" && !place.InPlay && place.Player != 0 && r.Program.Zones[place.Zone].Visibility != bytecode.Public
}
