package ability

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// NewItem announces an ability: it makes an item for it in a zone.
func (x *Index) NewItem(ability, zone int64) (item int64) {
	if ability == 0 || zone == 0 {
		return 0
	}
	x.settle(true)
	return x.spawn(ability, zone, x.s.Holder(ability))
}

// spawn spends the ability's use, and gives the item its arguments.
func (x *Index) spawn(ability, zone, source int64) (item int64) {
	info, controller := x.s.Ability(ability), uint8(0)
	if holder := x.s.Holder(ability); holder != 0 {
		controller = x.s.Facts(holder).Controller()
	}
	item = x.zones.Spawn(info.Item, zone, source, controller)
	if info.Keyword.Words > 0 {
		copy(x.s.NewRow(state.SlotOf(item))[info.Captures[0]:], x.s.Arguments(ability))
	}
	x.s.Use(ability)
	return item
}

// CopyItem makes an item with the same targets, modes and controller.
func (x *Index) CopyItem(item, zone int64) (twin int64) {
	o := x.s.Current(item)
	if o == nil || zone == 0 {
		return 0
	}
	twin = x.zones.Spawn(o.Definition(), zone, o.Link(), o.Controller())
	x.s.CopyVariables(state.SlotOf(twin), state.SlotOf(item))
	return twin
}

// OfItem returns what an item runs; for one that has gone, an ability that does nothing.
func (x *Index) OfItem(item int64) int64 {
	if !x.s.Exists(item) {
		return 0
	}
	return state.AbilityValue(item, x.s.Definition(item).Abilities[0])
}

// BeginNotice comes before the Notices for the cards of one event.
func (x *Index) BeginNotice() { x.gathering = x.gathering[:0] }

// Notice makes an item for each trigger that an event sets off. left has a bit for each argument
// that is a card which the event itself took out of play. Those are read as they last were, but a
// card knows itself.
func (x *Index) Notice(event *bc.Event, args []int64, left int64) {
	earlier := 0
	if event.Gathered {
		earlier = len(x.gathering)
	}
	for i := range earlier { // it may be spent by now, and still takes the rest of the event's cards
		if x.Matches(x.gathering[i].ability, args) {
			x.join(i, args[event.Subject])
		}
	}
	listeners := x.ListenInSight(event.Triggers)
	for _, ability := range listeners {
		if slices.ContainsFunc(x.gathering[:earlier], func(g gathering) bool { return g.ability == ability }) {
			continue
		}
		at, was := x.findSelf(ability, event, args, left)
		if x.Matches(ability, args) && !x.waits(ability, listeners) {
			x.trigger(ability, event, args)
		}
		if was != 0 {
			args[at] = was
		}
	}
	x.Release(listeners)
}

// waits reports whether a state trigger has an item already. Of a card that has the ability several
// times, each may have one.
func (x *Index) waits(ability int64, listeners []int64) bool {
	info, holder := x.s.Ability(ability), x.s.Holder(ability)
	if !info.OfState {
		return false
	}
	spare := 0
	for _, other := range listeners {
		if x.s.Ability(other) == info && x.s.Holder(other) == holder && x.Matches(other, nil) {
			spare++
		}
	}
	for slot := range x.s.Slots() {
		if o := x.s.At(slot); o.Ref() != 0 && o.Definition() == info.Item && o.Link() == holder {
			spare--
		}
	}
	return spare <= 0
}

// findSelf puts an ability's holder in place of the argument that has become it.
func (x *Index) findSelf(ability int64, event *bc.Event, args []int64, left int64) (at int, was int64) {
	if left == 0 {
		return 0, 0
	}
	holder := x.s.Holder(ability)
	for i, t := range event.Types {
		if was := args[at]; left>>i&1 != 0 && holder != 0 && x.s.Follow(was) == holder {
			args[at] = holder
			return at, was
		}
		at += x.s.Layout().Words(t)
	}
	return 0, 0
}

// trigger makes an item that keeps the event's arguments, and what a lasting effect had captured.
func (x *Index) trigger(ability int64, event *bc.Event, args []int64) {
	l, info, holder := x.s.Layout(), x.s.Ability(ability), x.s.Holder(ability)
	if info.Role == bc.RoleEnd {
		x.zones.Delete(holder)
		return
	}
	place, source := l.Pending, holder
	if info.AtOnce {
		place = l.Urgent
	}
	lasting := holder != 0 && !x.s.Definition(holder).IsCard
	if lasting {
		source = x.s.Link(holder)
	}
	item := x.spawn(ability, int64(place), source)
	row := x.s.NewRow(state.SlotOf(item))
	copy(row[info.Args:], args)
	row[l.Depth] = x.s.Word(l.Chain) + 1
	if resolving := x.s.Word(l.Resolving); resolving != 0 {
		row[l.Cause] = x.s.Link(resolving)
	}
	if from, to := info.Captures[0], info.Captures[1]; lasting {
		copy(row[from:to], x.s.Row(holder)[from:to])
	}
	if info.Together != 0 {
		x.gathering = append(x.gathering, gathering{ability, item})
		x.join(len(x.gathering)-1, args[event.Subject])
	}
	if log := x.machine.Log(); log != nil && !info.AtOnce {
		entry := trace.OfAbility(trace.Triggered, x.s.State, ability)
		entry.HiddenFrom = x.s.Undeclared(item)
		x.s.SetOrigin(state.SlotOf(item), log.Add(entry))
	}
	if info.Next {
		x.zones.Delete(holder)
	}
}

// gathering is the one item that an event makes for a trigger that takes all its cards.
type gathering struct{ ability, item int64 }

func (x *Index) join(gathering int, card int64) {
	g := x.gathering[gathering]
	if x.s.Follow(card) != 0 {
		slot := state.SlotOf(card)
		x.s.NewRow(state.SlotOf(g.item))[int(x.s.Ability(g.ability).Together)+slot>>6] |= 1 << (slot & 63)
	}
}
