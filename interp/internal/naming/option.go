package naming

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Option is an answer to a decision, a seat's or chance's.
type Option struct {
	Action  string `json:"action,omitempty"`
	Decline bool   `json:"decline,omitempty"` // it is the answer that does nothing
	Label   string `json:"label,omitempty"`   // a mode, or yes or no
	Value   string `json:"value,omitempty"`   // a number, a player, an enum's value, a zone and so on
	Ability string `json:"ability,omitempty"`

	// The rest is the object that is chosen, or that holds the ability or the zone.
	Card string `json:"card,omitempty"`
	Item string `json:"item,omitempty"` // a waiting ability or a lasting effect, whose source is Card
	Zone string `json:"zone,omitempty"`
	// Copy counts the namesakes before it in its zone, offered or not, so that it still means
	// the same card if one of those is no longer offered.
	Copy int `json:"copy,omitempty"`

	// Repeat counts the earlier options that agree in all else, as in a list with a value twice.
	Repeat int `json:"repeat,omitempty"`
}

// String is for messages. Nothing stores it or reads it back.
func (o Option) String() string {
	if o.Decline {
		return "decline"
	}
	words := []string{o.Action, o.Label, o.Card, o.Value}
	for _, label := range []string{o.Item, o.Ability} {
		if label != "" {
			words = append(words, "("+label+")")
		}
	}
	if o.Zone != "" && (o.Action == "" || o.Copy > 0) {
		words = append(words, "in", o.Zone)
	}
	if earlier := o.Copy + o.Repeat; earlier > 0 {
		words = append(words, "#"+strconv.Itoa(earlier+1))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// outline names option n but for the fields that take a search, and returns its object if it has one.
func outline(m *vm.Machine, n int) (o Option, object int64) {
	offered := m.Option(n)
	switch group := offered.Group; {
	case group.Domain == bytecode.Values:
		var sight state.Sight
		t := group.Options.Type.Element()
		if t.Base == bytecode.Object {
			sight = m.Look(offered.Value)
		} else if t.Base == bytecode.Ability || t.Base == bytecode.Zone {
			sight = m.Capture(t, []int64{offered.Value}).Sights[0]
		}
		o, object = describe(m.Program, t, offered.Value, sight), sight.Ref
	case group.Decline:
		o.Decline = true
	case group.Action == 0:
		o.Label = group.Label
	}
	if action := offered.Group.Action; action != 0 {
		o.Action = m.Program.Events[action].Name
	}
	if !m.Exists(object) {
		object = 0
	}
	return o, object
}

// namesakes lists the objects in a place that have the name in o, as the place orders them.
func namesakes(m *vm.Machine, place uint16, o Option) []int64 {
	return slices.DeleteFunc(m.Cards(int(place)), func(other int64) bool {
		card, item := objectName(m.Program, m.Look(other))
		return card != o.Card || item != o.Item
	})
}

// copyNumber is the index of an object among its namesakes. It counts them, which is quicker than to sort a zone.
func copyNumber(m *vm.Machine, place uint16, o Option, object int64) (before int) {
	if m.Program.Reference {
		return slices.Index(namesakes(m, place, o), object)
	}
	it, info := m.Current(object), &m.Program.Places[place]
	for slot := range state.Bits(m.Wide(info.Set)) {
		other := m.At(slot)
		lower := other.Position() < it.Position() || other.Position() == it.Position() && slot < state.SlotOf(object)
		if other == it || lower == info.Ordered || other.Ref() == 0 {
			continue
		}
		if other.IsCard() {
			before += int(state.Truth(o.Item == "" && m.Program.Definitions[other.Definition()].Name.Text == o.Card))
		} else if card, item := objectName(m.Program, m.Look(other.Ref())); card == o.Card && item == o.Item {
			before++
		}
	}
	return before
}

// Of names option n of the open decision. It looks through one zone, for that option alone.
func Of(m *vm.Machine, n int) Option {
	brief, object := outline(m, n)
	o := brief
	if object != 0 {
		place := uint16(m.ZoneOf(object))
		o.Zone, o.Copy = placeName(m.Program, place), copyNumber(m, place, o, object)
	}
	if groups := m.Prompt().Groups; len(groups) == 1 && groups[0].Options.Type.Shape != bytecode.List {
		return o // these hold nothing twice
	}
	if m.Option(n).Group.Cards && !hasTwin(m.Prompt().Groups, m.Option(n).Group) && !m.Program.Reference {
		return o
	}
	for earlier := range n {
		if other, its := outline(m, earlier); other == brief && its == object {
			o.Repeat++
		}
	}
	return o
}

// hasTwin reports whether an earlier group is of the same action, and so may offer the same.
func hasTwin(groups []bytecode.OptionGroup, group *bytecode.OptionGroup) bool {
	for i := 0; &groups[i] != group; i++ {
		if groups[i].Action == group.Action {
			return true
		}
	}
	return false
}

func isRange(group *bytecode.OptionGroup) bool { return group.Options.Type.Shape == bytecode.Range }

// Find returns the number of the open decision's option that has this name, or -1.
func (o Option) Find(m *vm.Machine) int {
	if groups := m.Prompt().Groups; len(groups) == 1 && isRange(&groups[0]) {
		return o.findInRange(m)
	}
	brief, repeats := o, o.Repeat
	brief.Zone, brief.Copy, brief.Repeat = "", 0, 0
	var wanted int64
	var searched uint16 // the last place that did not hold it
	for n := range m.Decision().Options {
		other, object := outline(m, n)
		if other != brief || (object == 0) != (o.Zone == "") {
			continue
		}
		if object != 0 && wanted == 0 && uint16(m.ZoneOf(object)) != searched {
			searched = uint16(m.ZoneOf(object))
			wanted = o.objectIn(m, searched)
		}
		if object != wanted {
			continue
		}
		if repeats == 0 {
			return n
		}
		repeats--
	}
	return -1
}

// objectIn returns the object that o names, if it lies in a place, or else 0.
func (o Option) objectIn(m *vm.Machine, place uint16) int64 {
	if placeName(m.Program, place) != o.Zone {
		return 0
	}
	if all := namesakes(m, place, o); o.Copy >= 0 && o.Copy < len(all) {
		return all[o.Copy]
	}
	return 0
}

// findInRange goes straight to the number, since a die can have too many sides to go through.
func (o Option) findInRange(m *vm.Machine) int {
	side, err := strconv.ParseInt(o.Value, 10, 64)
	n := side - m.Option(0).Value
	if err != nil || n < 0 || n >= int64(m.Decision().Options) || Of(m, int(n)) != o {
		return -1
	}
	return int(n)
}

// About returns the number of an option whose card or value has a name, or -1. Of several cards it
// takes the topmost. An enum's value may have spaces for its underscores.
func About(m *vm.Machine, name string) int {
	if groups := m.Prompt().Groups; len(groups) == 1 && isRange(&groups[0]) {
		return Option{Value: name}.findInRange(m)
	}
	var found []int
	var objects []int64
	for n := range m.Decision().Options {
		o, object := outline(m, n)
		if o.Card != name && o.Value != name && bytecode.Spaced(o.Value) != name {
			continue
		}
		if object == 0 {
			return n
		}
		found, objects = append(found, n), append(objects, object)
	}
	if found == nil {
		return -1
	}
	first := slices.MinFunc(objects, func(a, b int64) int { return int(uint16(m.ZoneOf(a))) - int(uint16(m.ZoneOf(b))) })
	for _, object := range m.Cards(int(uint16(m.ZoneOf(first)))) {
		if i := slices.Index(objects, object); i >= 0 {
			return found[i]
		}
	}
	return found[0]
}
