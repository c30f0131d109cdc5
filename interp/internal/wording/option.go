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
	question := r.sentence(m.CaptureAll(m.Prompt().Text.Parts), m.Prompt().Text)
	if card := r.Card(m.Look(m.Asker())); card != "" && !strings.Contains(question, card) {
		return r.Language.Say("{who}: {what}", card, question)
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
		if !m.Exists(ref) {
			continue
		} else if !r.Program.Definitions[o.sight.Definition].IsCard {
			o.position = int(m.Current(ref).Created()) // its slot can be one that a hidden object has left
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
	for i := range options {
		r.word(m, &options[i])
	}
	r.markDuplicates(m, options)
	// An option says where its card is if another has the same words, and which card if that lies there too.
	type namesakes struct {
		text string
		zone int64
	}
	firsts, unclear := map[namesakes]*Option{}, map[namesakes]bool{}
	for i := range options {
		o := &options[i]
		for _, key := range []namesakes{{o.Text, 0}, {o.Text, o.zone}} {
			if first := firsts[key]; first == nil {
				firsts[key] = o
			} else if first != o && !r.alike(*first, *o) {
				unclear[key] = true
			}
		}
	}
	for i := range options {
		o := &options[i]
		if o.zone != 0 && (unclear[namesakes{o.Text, 0}] || o.Card == "" || !m.Prompt().Menu) {
			r.locate(m, o, unclear[namesakes{o.Text, o.zone}])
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
	if group.Domain == bytecode.Labelled {
		o.Text = r.labelled(group, "")
		return
	}
	o.Value = r.Value(m.Capture(group.Options.Type.Element(), []int64{offered.Value}))
	o.Text = r.labelled(group, o.Value)
	if base := group.Options.Type.Base; base == bytecode.Object || base == bytecode.Ability {
		o.Card = r.Card(o.sight)
	}
}

// labelled words an option of a group, with its value if the group has values.
func (r Reader) labelled(group *bytecode.OptionGroup, value string) string {
	label := r.Language.Text(group.Label)
	if group.Action != 0 {
		name := r.Program.Events[group.Action].Name
		if words, ok := r.Language.Find(bytecode.TermOf(bytecode.OfAction, name)); ok {
			return bytecode.Fill(words, bytecode.Placeholders(words), []string{value})
		}
		words, _ := r.Language.Find(bytecode.TermOf(bytecode.OfVerb, name))
		label = cmp.Or(words, group.Label)
	}
	switch {
	case group.Domain == bytecode.Labelled:
		return label
	case label == "":
		return value
	}
	return r.Language.Say("{action} {value}", label, value)
}

func (r Reader) locate(m *vm.Machine, o *Option, hasNamesakeThere bool) {
	where := r.Zone(o.zone, m.Capture(bytecode.Type{Base: bytecode.Zone}, []int64{o.zone}).Sights[0])
	if hasNamesakeThere && state.CountBits(m.Wide(m.Place(o.zone).Set)) > 1 {
		where = r.Language.Say("{zone}, card {n}", where, o.position+1)
	}
	o.Text = r.labelled(m.Option(o.Number).Group, r.Language.Say("{card} in {zone}", o.Value, where))
}

// alike reports whether a later option with the same text need not be told from an earlier one: they
// are copies in one pile, and either have the same result or carry no state there.
func (r Reader) alike(a, b Option) bool {
	place := &r.Program.Places[uint16(a.zone)]
	stateless := !place.InPlay && place.Player != 0 && r.Program.Zones[place.Zone].Visibility != bytecode.Public
	return a.zone == b.zone && a.Card != "" && (b.Duplicate || stateless)
}
