package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// isLapse reports whether an ability ends its effect as soon as a condition fails.
func isLapse(a *model.Ability) bool { return a.Role == bc.RoleEnd && a.Event == nil }

// lapse follows each change of the game. An effect must end at once, and not when a stat is next read,
// since by then its condition may hold again.
func (f *function) lapse() {
	if !f.lapses {
		return
	}
	conditional := f.mask(maskKey{name: "lapse"}, func(d *model.Definition) bool {
		return slices.ContainsFunc(d.Abilities, isLapse)
	})
	none := f.newLabel()
	if !f.out.Reference {
		f.branchOnMembers(conditional, objectSet, false, none)
	}
	f.emit(bc.Lapse, 0, 0, 0)
	f.place(none)
}

// captureAt is where an object's row has a local that it keeps; for nil it is 0.
func (g *generator) captureAt(d *model.Definition, local *model.Local) int32 {
	if local == nil {
		return 0
	}
	at := g.itemWords
	for _, before := range d.Captures[:slices.Index(d.Captures, local)] {
		at += int32(g.storedWords(before.Type))
	}
	return at
}

// grantArguments puts a keyword's arguments side by side, as a grant stores them.
func (f *function) grantArguments(args []*model.Node, keyword *model.Field) (start bc.Addr) {
	types, addrs := make([]model.Type, len(args)), make([]bc.Addr, len(args))
	start = f.registers(0)
	for i, arg := range args {
		if types[i] = arg.Type; keyword.InPlace == nil {
			types[i] = keyword.Amounts[i].Type
		}
		addrs[i] = f.registers(f.storedWords(types[i]))
	}
	for i, arg := range args {
		f.into(arg, addrs[i])
		if types[i].Wide() {
			f.emit(bc.Copy, addrs[i]+bc.Addr(f.layout.Width), f.layout.Clock, 0)
		}
	}
	return start
}

// layOutIdentities tells the runtime where it finds what effects make of a card's definition and kinds.
func (g *generator) layOutIdentities() {
	g.layout.Beneath = -1
	if beneath := g.model.Core.Beneath; beneath != nil {
		g.layout.Beneath = g.storage[beneath].index
	}
	for _, kind := range g.model.Kinds {
		if kind.Flag != nil && g.live.Derived[kind.Flag] {
			g.out.KindFlags = append(g.out.KindFlags, bc.KindFlag{Kind: kind.ID, Flag: g.storage[kind.Flag].index})
		}
	}
}

// derivedUse finds the derived stats that a continuous effect reads and changes. One effect can depend on
// another only if these meet, which saves trying most pairs out.
func (g *generator) derivedUse(a *model.Ability) (reads, changes uint64) {
	const all, control = ^uint64(0), 1
	if g.out.Reference {
		return all, all
	}
	bit := func(field *model.Field) uint64 {
		switch s := g.storage[field]; {
		case field == nil:
			return control
		case !g.live.Derived[field]:
			return 0
		case s.kind == bc.InFlag:
			return 2 << (s.index % 47)
		default:
			return 1 << (48 + s.index%16)
		}
	}
	if a.Owner == nil || a.Owner.Zone == nil { // its holder can lose it
		reads = bit(g.model.Core.Blank)
	}
	if a.Keyword != nil {
		reads |= bit(a.Keyword)
	}
	if a.You != nil && a.Body.Mentions(a.You) {
		reads |= control
	}
	model.ReachPure(func(n *model.Node) {
		switch {
		case n.Op == model.Change:
			changes |= bit(n.Field)
		case n.Op == model.Get:
			reads |= bit(n.Field)
		case n.Op == model.Allowed, n.Row != nil && n.Row.Reads()&bc.StateAbilities != 0:
			reads = all
		case n.Row != nil && n.Row.Reads()&bc.StateControl != 0:
			reads |= control
		}
	}, a.Body)
	return reads, changes
}
