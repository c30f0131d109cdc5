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

	group               *bytecode.OptionGroup
	value, object, zone int64
	rank                int64 // orders the cards of a place
	// namesake is the index of the first option with the same text, and unclear marks that one if they must be told apart.
	namesake int32
	unclear  bool
	// nextSort chains the namesakes that are no duplicates; 0 ends it.
	nextSort int32
}

// Object is the card, item or effect that the option is about, or that holds its ability.
func (o Option) Object() int64 { return o.object }

// Group is the options that it is one of.
func (o *Option) Group() *bytecode.OptionGroup { return o.group }

// Prompt words the open decision.
func (r Reader) Prompt(m *vm.Machine) string {
	question := r.sentence(m.CaptureAll(m.Prompt().Text.Parts), m.Prompt().Text)
	if card := r.Card(m.Look(m.Asker())); card != "" && !strings.Contains(question, card) {
		return r.Language.Say("{who}: {what}", card, question)
	}
	return question
}

// Options is List, in words.
func (r Reader) Options(m *vm.Machine) []Option { return r.OptionsIn(nil, m) }

// OptionsIn is Options in the storage of earlier ones.
func (r *Reader) OptionsIn(storage []Option, m *vm.Machine) []Option {
	options := r.list(m, storage)
	for i := range options {
		if o := &options[i]; i > 0 && r.readsAs(m, o, &options[i-1]) {
			o.Text, o.Card, o.Value = options[i-1].Text, options[i-1].Card, options[i-1].Value
		} else {
			r.word(m, o)
		}
	}
	if findNamesakes(options) {
		r.markDuplicates(m, options)
	}
	r.tellApart(m, options)
	return options
}

// readsAs reports whether two options are copies of a known card in one group.
func (r *Reader) readsAs(m *vm.Machine, a, b *Option) bool {
	if a.group != b.group || !a.group.Cards || a.zone == 0 || b.zone == 0 || m.Program.Reference {
		return false
	}
	x, y := m.Facts(a.object), m.Facts(b.object)
	return x.Definition() == y.Definition() && x.Known() == y.Known()
}

// findNamesakes reports whether any two options have one text.
func findNamesakes(options []Option) (found bool) {
	var few [24]int32
	firsts := few[:0]
	var more map[string]int32
	for i := range options {
		o := &options[i]
		if i > 0 && o.Text == options[i-1].Text {
			o.namesake, found = options[i-1].namesake, true
		} else if at := slices.IndexFunc(firsts, func(first int32) bool { return options[first].Text == o.Text }); at >= 0 {
			o.namesake, found = firsts[at], true
		} else if first, ok := more[o.Text]; ok {
			o.namesake, found = first, true
		} else if o.namesake = int32(i); len(firsts) < len(few) {
			firsts = append(firsts, o.namesake)
		} else {
			if more == nil {
				more = make(map[string]int32, len(options)-i)
			}
			more[o.Text] = o.namesake
		}
	}
	return found
}

// markDuplicates compares each option with one of each sort of its namesakes before it.
func (r *Reader) markDuplicates(m *vm.Machine, options []Option) {
	interchangeable := m.Interchanger()
	for i := range options {
		o, place := &options[i], &r.Program.Places[uint16(options[i].zone)]
		unique := o.zone != 0 && (place.InPlay || place.Ordered)
		if int(o.namesake) == i || unique || o.Card == "" || o.group.Options.Type.Base != bytecode.Object {
			continue
		}
		for sort := &options[o.namesake]; ; sort = &options[sort.nextSort] {
			if o.Duplicate = sort.group == o.group && sort.Card == o.Card && interchangeable(sort.object, o.object); o.Duplicate {
				break
			} else if sort.nextSort == 0 {
				sort.nextSort = int32(i)
				break
			}
		}
	}
}

// tellApart has an option say where its card is if another has the same words, and which card if that lies there too.
func (r *Reader) tellApart(m *vm.Machine, options []Option) {
	for i := range options {
		if o := &options[i]; int(o.namesake) != i && !r.alike(&options[o.namesake], o) {
			options[o.namesake].unclear = true
		}
	}
	type neighbours struct {
		namesake int32
		zone     int64
	}
	var firsts map[neighbours]*Option
	var crowded map[neighbours]bool
	for i := range options {
		if o := &options[i]; options[o.namesake].unclear {
			if firsts == nil {
				firsts, crowded = map[neighbours]*Option{}, map[neighbours]bool{}
			}
			if key := (neighbours{o.namesake, o.zone}); firsts[key] == nil {
				firsts[key] = o
			} else if !r.alike(firsts[key], o) {
				crowded[key] = true
			}
		}
	}
	var zone int64
	var where string
	var positions []int // by slot and from 1
	menu := m.Prompt().Menu
	for i := range options {
		o := &options[i]
		if o.zone == 0 || menu && o.Card != "" && !options[o.namesake].unclear {
			continue
		}
		if o.zone != zone {
			zone, where = o.zone, r.Zone(o.zone, m.Look(state.HostOf(o.zone)))
		}
		there := where
		if crowded[neighbours{o.namesake, zone}] && state.CountBits(m.Wide(m.Place(zone).Set)) > 1 {
			if positions == nil {
				positions = make([]int, m.Slots())
			}
			if positions[state.SlotOf(o.object)] == 0 {
				for i, card := range m.CardsFor(int(uint16(zone)), r.Seats) {
					positions[state.SlotOf(card)] = i + 1
				}
			}
			there = r.Language.Say("{zone}, card {n}", where, positions[state.SlotOf(o.object)])
		} else if i > 0 && options[i-1].namesake == o.namesake && options[i-1].zone == zone && options[i-1].group == o.group {
			o.Text = options[i-1].Text
			continue
		}
		o.Text = r.labelled(o.group, r.Language.Say("{card} in {zone}", o.Value, there))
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

func (r *Reader) word(m *vm.Machine, o *Option) {
	if o.group.Domain == bytecode.Labelled {
		o.Text = r.labelled(o.group, "")
		return
	}
	if o.group.Options.Type.Base == bytecode.Object && o.zone != 0 {
		o.Card = r.Card(m.Look(o.object))
	}
	if o.Value = o.Card; o.Card == "" {
		o.Value = r.Value(m.Capture(o.group.Options.Type.Element(), []int64{o.value}))
		o.Card = r.Card(m.Look(o.object))
	}
	o.Text = r.labelled(o.group, o.Value)
}

// labelled words an option of a group, with its value if the group has values.
func (r *Reader) labelled(group *bytecode.OptionGroup, value string) string {
	label := r.Language.Text(group.Label)
	if group.Action != 0 && r.Language != nil {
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
	case r.Language == nil:
		return label + " " + value
	}
	return r.Language.Say("{action} {value}", label, value)
}

// alike reports whether a later option with the same text need not be told from an earlier one: they
// are copies in one pile, and either have the same result or carry no state there.
func (r *Reader) alike(a, b *Option) bool {
	place := &r.Program.Places[uint16(a.zone)]
	stateless := !place.InPlay && place.Player != 0 && r.Program.Zones[place.Zone].Visibility != bytecode.Public
	return a.zone == b.zone && a.Card != "" && (b.Duplicate || stateless)
}
