package audit

import (
	"fmt"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Difference names the first thing in which a stopped game differs from the same game in the
// reference mode, or is "". It compares whole positions: the decision, all variables, and each
// object with its place in the order, its derived stats and what its old references read. The two
// programs have their own layouts, so it goes by values and not by words.
func (a *Auditor) Difference(fast, reference *vm.Machine) string {
	a.twin.CopyFrom(reference)
	a.twin.Writer().Invalidate()
	c := comparison{a.copy(fast), &a.twin}
	// A game can end, or be asked, in a position whose stats cannot be derived.
	if fastErr, err := c.fast.Settle(), c.reference.Settle(); fastErr != nil && err != nil {
		return ""
	} else if fastErr != nil || err != nil {
		return fmt.Sprintf("deriving stats gives %v, and in the reference %v", fastErr, err)
	}
	for _, part := range []func() string{c.decision, c.variables, c.objects} {
		if what := part(); what != "" {
			return what
		}
	}
	return ""
}

type comparison struct{ fast, reference *vm.Machine }

// differ words what two readings give, unless that is the same.
func differ[T comparable](c comparison, what string, read func(*vm.Machine) T) string {
	if fast, reference := read(c.fast), read(c.reference); fast != reference {
		return fmt.Sprintf("%s is %v, and in the reference %v", what, fast, reference)
	}
	return ""
}

func (c comparison) decision() string {
	type head struct {
		Status          vm.Status
		Winners         int64
		Player, Options int
	}
	if what := differ(c, "the decision", func(m *vm.Machine) head {
		if m.Status() != vm.Deciding {
			return head{Status: m.Status(), Winners: m.Winners()}
		}
		return head{m.Status(), 0, m.Decision().Player, m.Decision().Options}
	}); what != "" || c.fast.Status() != vm.Deciding {
		return what
	}
	type option struct {
		Label string
		Value int64
	}
	for n := range c.fast.Decision().Options {
		if what := differ(c, "an option", func(m *vm.Machine) option {
			offered := m.Option(n)
			return option{offered.Group.Label, plain(m, offered.Group.Options.Type, offered.Value)}
		}); what != "" {
			return what
		}
	}
	return ""
}

// plain gives a granted ability as its object's, since grants are numbered as they are derived.
func plain(m *vm.Machine, t bc.Type, word int64) int64 {
	if t.Base == bc.Ability {
		return state.AbilityValue(m.Holder(word), state.AbilityID(word))
	}
	return word
}

func (c comparison) variables() string {
	if !slices.Equal(c.fast.Words(c.fast.Layout().Phases), c.reference.Words(c.reference.Layout().Phases)) {
		return "other phases are running"
	}
	if len(c.fast.History()) != len(c.reference.History()) && c.fast.Layout().Capacity == c.reference.Layout().Capacity {
		return "other events are remembered"
	}
	for i := range c.fast.Program.State {
		first, last := 0, 0
		switch c.fast.Program.State[i].Storage {
		case bc.InGame:
		case bc.InPlayer:
			first, last = 1, c.fast.Seats()
		default:
			continue
		}
		for holder := first; holder <= last; holder++ {
			if what := c.stat(int64(holder), i, true); what != "" {
				return what
			}
		}
	}
	return ""
}

// stat compares a variable, and if asked, the last known values behind its references.
func (c comparison) stat(holder int64, i int, deep bool) string {
	stat, twin := &c.fast.Program.State[i], &c.reference.Program.State[i]
	if stat.Storage == bc.InFlag {
		if fast := c.fast.Flag(holder, stat.Index); fast != c.reference.Flag(holder, twin.Index) {
			return fmt.Sprintf("%s is %v, and in the reference %v", stat.Name.Text, fast, !fast)
		}
		return ""
	}
	return c.value(stat.Name.Text, stat.Type, c.fast.Stored(holder, stat), c.reference.Stored(holder, twin), deep)
}

func (c comparison) value(name string, t bc.Type, fast, reference []int64, deep bool) string {
	a, b := members(c.fast, t, fast), members(c.reference, t, reference)
	if !slices.Equal(a, b) {
		return fmt.Sprintf("%s is %v, and in the reference %v", name, a, b)
	}
	for i := 0; deep && t.Base == bc.Object && i < len(a); i++ {
		if a[i] == 0 || c.fast.Exists(a[i]) {
			continue
		}
		if what := c.object(a[i], false); what != "" {
			return name + " was " + what
		}
	}
	return ""
}

// members is the words of a value, or for a set of objects, the references.
func members(m *vm.Machine, t bc.Type, words []int64) []int64 {
	if t.Wide() {
		set := slices.Clone(words[:m.Layout().Width])
		if len(words) > len(set) {
			m.Prune(set, words[len(set)], false)
		}
		return m.Members(set)
	}
	if t.Shape == bc.List {
		words = words[1:][:words[0]]
	}
	if t.Base == bc.Ability {
		words = slices.Clone(words)
		for i, word := range words {
			words[i] = plain(m, t, word)
		}
	}
	return words
}

func (c comparison) objects() string {
	if what := differ(c, "the number of slots", func(m *vm.Machine) int { return m.Slots() }); what != "" {
		return what
	}
	sameFlags := c.sameFlags()
	for slot := range c.fast.Slots() {
		ref := c.fast.At(slot).Ref()
		if ref != c.reference.At(slot).Ref() {
			return fmt.Sprintf("slot %d holds %#x, and in the reference %#x", slot, ref, c.reference.At(slot).Ref())
		}
		if ref == 0 {
			continue
		}
		if sameFlags && c.bothAsPrinted(slot) {
			continue
		}
		if what := c.object(ref, true); what != "" {
			return what
		}
	}
	return c.order()
}

func (c comparison) sameFlags() bool {
	for i := 1; i < len(c.fast.Program.Flags); i++ {
		if !slices.Equal(c.fast.Wide(c.fast.Program.Flags[i].Set), c.reference.Wide(c.reference.Program.Flags[i].Set)) {
			return false
		}
	}
	return true
}

// bothAsPrinted spares most cards, those in decks, the comparison of each of their stats.
func (c comparison) bothAsPrinted(slot int) bool {
	a, b := c.fast.At(slot), c.reference.At(slot)
	return c.fast.AsPrinted(a) && c.reference.AsPrinted(b) && factsOf(c.fast, a.Ref()) == factsOf(c.reference, a.Ref())
}

type facts struct {
	Definition        int32
	Link              int64
	Place, Known      uint16
	Owner, Controller uint8
	Grants            int
}

func factsOf(m *vm.Machine, ref int64) facts {
	f := m.Facts(ref)
	return facts{f.Definition(), f.Link(), f.Place(), f.Known(), f.Owner(), f.Controller(), m.CountGrants(ref)}
}

func (c comparison) order() string {
	refs := c.fast.Members(c.fast.Wide(c.fast.Layout().Alive))
	twins := slices.Clone(refs)
	c.fast.SortByPosition(refs)
	c.reference.SortByPosition(twins)
	for i, ref := range refs {
		if ref != twins[i] || (c.fast.Position(ref) == 0) != (c.reference.Position(ref) == 0) {
			return c.fast.Definition(ref).Name.Text + " has another place in the order"
		}
	}
	return ""
}

func (c comparison) object(ref int64, deep bool) string {
	what := c.facts(ref, deep)
	if what != "" {
		what = c.reference.Definition(ref).Name.Text + ": " + what
	}
	return what
}

func (c comparison) facts(ref int64, deep bool) string {
	if what := differ(c, "it", func(m *vm.Machine) facts { return factsOf(m, ref) }); what != "" {
		return what
	}
	info := c.fast.Definition(ref)
	for i := range c.fast.Program.State {
		if c.fast.MayHave(info, &c.fast.Program.State[i]) {
			if what := c.stat(ref, i, deep); what != "" {
				return what
			}
		}
	}
	if info.IsCard {
		return c.derived(ref)
	}
	for i := 0; len(info.Abilities) > 0 && i < len(c.fast.Program.Abilities[info.Abilities[0]].Kept); i++ {
		a, b := c.fast.Program.Abilities[info.Abilities[0]].Kept[i], c.reference.Program.Abilities[info.Abilities[0]].Kept[i]
		if what := c.value("a value that it keeps", a.Type, c.fast.Row(ref)[a.At:][:a.Words], c.reference.Row(ref)[b.At:][:b.Words], deep); what != "" {
			return what
		}
	}
	if link := c.fast.Link(ref); deep && link != 0 && !c.fast.Exists(link) {
		return c.object(link, false)
	}
	return ""
}

func (c comparison) derived(ref int64) string {
	name := func(storage bc.Storage, index int) string {
		for _, stat := range c.fast.Program.Stats {
			if stat.Storage == storage && int(stat.Index) == index {
				return bc.Spaced(stat.Name.Text)
			}
		}
		return "a derived stat"
	}
	for i := range c.fast.Program.Derived {
		if a, b := c.fast.Derived(ref, int32(i)), c.reference.Derived(ref, int32(i)); !slices.Equal(a, b) {
			return fmt.Sprintf("%s is %v, and in the reference %v", name(bc.InDerived, i), a, b)
		}
	}
	for i := range c.fast.Program.Flags {
		if !c.fast.Program.Flags[i].Derived {
			continue
		}
		if fast := c.fast.Flag(ref, int32(i)); fast != c.reference.Flag(ref, int32(i)) {
			return fmt.Sprintf("%s is %v, and in the reference %v", name(bc.InFlag, i), fast, !fast)
		}
	}
	return ""
}
