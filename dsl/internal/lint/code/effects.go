package code

import (
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Nothing here lists what an operation does. Each form of the language only names the operation
// that it stands for, and the table in package bytecode says the rest.

var properties = map[typed.PropertyName]string{
	typed.Controller: "controller", typed.Owner: "owner", typed.ZoneOf: "zone_of", typed.DefinitionOf: "definition_of",
	typed.Source: "link", typed.Host: "link", typed.PlayerOf: "zone_holder", typed.SlotOf: "zone_slot",
}

// operation is the row for what a node itself does, or nil if it only computes, calls or sets a variable.
func (g *Game) operation(n typed.Node) *bc.Operation {
	name := ""
	switch n := n.(type) {
	case *typed.Native:
		if name = n.Name; name == "run_phase" {
			name = "expire" // at its end; the rest is the phase's own code
		}
	case *typed.Builtin:
		name = string(n.Name)
	case *typed.Property:
		name = properties[n.Name]
	case *typed.Noun, *typed.Everywhere, *typed.AllSlots:
		name = "contents"
	case *typed.Convert:
		if n.How != typed.Reshape {
			name = "contents"
		}
	case *typed.IsKind:
		name = "definition_of"
	case *typed.AbilityOf:
		name = "ability_of"
	case *typed.Can:
		name = "forbidden"
	case *typed.Past:
		name = "recall"
	case *typed.Lasting, *typed.Queue, *typed.Gets:
		name = "spawn"
	case *typed.Assign:
		if _, ok := n.Target.(*typed.Property); ok {
			name = "set_controller"
		}
	}
	switch field := FieldRead(n); {
	case field == nil || field.Holder != typed.OfObject:
	case g.Derived[field]:
		name = "derived"
	case field.Printed():
		name = "printed"
	default:
		name = "field"
	}
	return bc.Named(name)
}

// Reads is what a node's own value depends on, besides the variables that it names.
func (g *Game) Reads(n typed.Node) bc.Aspects {
	row := g.operation(n)
	switch {
	case row == nil || row.Reads() == 0:
		return 0
	case row.Reads()&(bc.StateStats|bc.StateAbilities) != 0:
		return bc.Everything // rules derive these, from whatever they like
	case row.Reads() == bc.StatePlayers:
		return bc.StatePlayers
	}
	return row.Reads() | bc.StateIdentity | bc.StateZones // it is about objects, which come and go
}

// Writes is what a step itself changes, besides the variable that it names.
func (g *Game) Writes(n typed.Node) (aspects bc.Aspects) {
	if variable, _ := Assigned(n); variable != nil && variable.Field == g.Core.Players {
		return bc.StatePlayers
	}
	if row := g.operation(n); row != nil {
		aspects = row.Writes() &^ bc.StateMachine
	}
	if _, ok := n.(*typed.Gets); ok {
		aspects |= bc.Named("change").Writes() | bc.Named("set_controller").Writes()
	}
	return aspects
}

// Acts reports whether some code can change the game, or have another result each time that it runs.
func Acts(code typed.Node) bool {
	return Has(code, func(n typed.Node) bool {
		switch n := n.(type) {
		case *typed.Do, *typed.Original, *typed.Choose, *typed.May, *typed.Modes, *typed.Ask,
			*typed.Lasting, *typed.Queue, *typed.Gets, *typed.Create:
			return true
		case *typed.Builtin:
			return n.Name == typed.Random
		case *typed.Assign:
			_, local := Assigned(n)
			return local == nil
		}
		return false
	})
}

// Transfer is how a native verb puts its first argument into the zone that is its second.
type Transfer uint8

// The transfers.
const (
	NoTransfer Transfer = iota
	Moves
	Creates
)

// TransferBy says how a function's own body puts cards into a zone.
func TransferBy(f *typed.Func) Transfer {
	if f.Body == nil || len(f.Body.Stmts) != 1 || len(f.Params) < 2 || !f.Params[1].Type.Is(bc.Zone) {
		return NoTransfer
	}
	native, ok := f.Body.Stmts[0].(*typed.Native)
	if !ok {
		return NoTransfer
	}
	switch row := bc.Named(native.Name); {
	case row == nil || row.Writes()&bc.StateZones == 0:
	case f.Params[0].Type.Is(bc.Definition):
		return Creates
	case row.Writes()&bc.StateIdentity != 0:
		return Moves
	}
	return NoTransfer
}
