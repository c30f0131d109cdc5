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

// Options words the open decision's options. Cards are listed by where they lie: the
// machine's order follows their identities, which could give a hidden card away.
func (r Reader) Options(m *vm.Machine) []Option {
	options := make([]Option, m.Decision().Options)
	firsts, unclear, groups := map[string]Option{}, map[string]bool{}, map[*bytecode.OptionGroup]int{}
	for n := range options {
		offered := m.Option(n)
		if _, seen := groups[offered.Group]; !seen {
			groups[offered.Group] = len(groups)
		}
		options[n] = r.option(m, offered)
		options[n].Number, options[n].group = n, groups[offered.Group]
		if first, seen := firsts[options[n].Text]; !seen {
			firsts[options[n].Text] = options[n]
		} else if !r.alike(first, options[n]) {
			unclear[first.Text] = true
		}
	}
	slices.SortStableFunc(options, func(a, b Option) int {
		return cmp.Or(a.group-b.group, cmp.Compare(uint16(a.zone), uint16(b.zone)), a.position-b.position)
	})
	for i := range options {
		options[i].Duplicate = options[i].Card != "" && slices.ContainsFunc(options[:i], func(o Option) bool {
			return o.group == options[i].group && o.Card == options[i].Card && m.Option(o.Number).Group.Options.Type.Base == bytecode.Object &&
				m.Interchangeable(o.sight.Ref, options[i].sight.Ref)
		})
		if o := &options[i]; o.zone != 0 && (unclear[o.Text] || o.Card == "" || !m.Prompt().Menu) {
			o.Text += r.whereabouts(m, *o, unclear[o.Text])
		}
	}
	return options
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

func (r Reader) option(m *vm.Machine, offered vm.Option) Option {
	group := offered.Group
	option := Option{Text: group.Label}
	if group.Domain == bytecode.Labelled {
		return option
	}
	value := m.Capture(group.Options.Type.Element(), []int64{offered.Value})
	if option.Text = r.Value(value); group.Label != "" {
		option.Text = group.Label + " " + option.Text
	}
	if base := value.Type.Base; base == bytecode.Object || base == bytecode.Ability {
		option.sight = value.Sights[0]
		option.Card = r.Card(option.sight)
	}
	if ref := option.sight.Ref; m.Exists(ref) && r.Program.Definitions[option.sight.Definition].IsCard {
		option.zone = m.ZoneOf(ref)
		option.position = slices.Index(m.CardsFor(int(uint16(option.zone)), r.Seats), ref)
	}
	return option
}

func (r Reader) whereabouts(m *vm.Machine, o Option, hasNamesake bool) string {
	where := r.Zone(o.zone, m.Capture(bytecode.Type{Base: bytecode.Zone}, []int64{o.zone}).Sights[0])
	if hasNamesake && len(m.Cards(int(uint16(o.zone)))) > 1 {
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
