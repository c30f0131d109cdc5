package code

import (
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Nothing here lists what an operation does. Each form of the language only names the operation
// that it stands for, and the table in package bytecode says the rest.

var (
	contents, abilityOf, forbidden = row("contents"), row("ability_of"), row("forbidden")
	printed, variable, derived     = row("printed"), row("field"), row("derived")
	recall, spawn, expire          = row("recall"), row("spawn"), row("expire")
	change, setController          = row("change"), row("set_controller")

	properties = map[typed.PropertyName]*bc.Operation{
		typed.Controller: row("controller"), typed.Owner: row("owner"), typed.ZoneOf: row("zone_of"),
		typed.DefinitionOf: row("definition_of"), typed.Source: row("link"), typed.Host: row("link"),
		typed.PlayerOf: row("zone_holder"), typed.SlotOf: row("zone_slot"),
	}
)

// row fails every test at its start if an operation is renamed.
func row(name string) *bc.Operation {
	operation := bc.Named(name)
	if operation == nil {
		panic("lint: there is no operation " + name)
	}
	return operation
}

// operation is the row for what a node itself does, or nil if it only computes, calls or sets a variable.
func (g *Game) operation(n typed.Node) *bc.Operation {
	switch n := n.(type) {
	case *typed.Native:
		if n.Name == "run_phase" {
			return expire // at its end; the rest is the phase's own code
		}
		return bc.Named(n.Name)
	case *typed.Builtin:
		return bc.Named(string(n.Name))
	case *typed.Property:
		return properties[n.Name]
	case *typed.Noun, *typed.Everywhere, *typed.AllSlots:
		return contents
	case *typed.Convert:
		if n.How != typed.Reshape {
			return contents
		}
	case *typed.IsKind:
		return properties[typed.DefinitionOf]
	case *typed.AbilityOf:
		return abilityOf
	case *typed.Can:
		return forbidden
	case *typed.Would:
		return bc.Consult.Row()
	case *typed.Past:
		return recall
	case *typed.Lasting, *typed.Queue, *typed.Gets:
		return spawn
	case *typed.Assign:
		if _, ok := n.Target.(*typed.Property); ok {
			return setController
		}
	}
	switch field := FieldRead(n); {
	case field == nil || field.Holder != typed.OfObject:
		return nil
	case g.Derived[field]:
		return derived
	case field.Printed():
		return printed
	}
	return variable
}

// Reads is what a node's own value depends on, besides the variables that it names.
func (g *Game) Reads(n typed.Node) bc.Aspects {
	op := g.operation(n)
	switch {
	case op == nil || op.Reads() == 0:
		return 0
	case op.Reads()&(bc.StateStats|bc.StateAbilities) != 0:
		return bc.Everything // rules derive these, from whatever they like
	case op.Reads() == bc.StatePlayers:
		return bc.StatePlayers
	}
	return op.Reads() | bc.StateIdentity | bc.StateZones // it is about objects, which come and go
}

// Writes is what a step itself changes, besides the variable that it names.
func (g *Game) Writes(n typed.Node) (aspects bc.Aspects) {
	if set, _ := Assigned(n); set != nil && set.Field == g.Core.Players {
		return bc.StatePlayers
	}
	if op := g.operation(n); op != nil {
		aspects = op.Writes() &^ bc.StateMachine
	}
	if _, ok := n.(*typed.Gets); ok {
		aspects |= change.Writes() | setController.Writes()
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

// TransferBy says how a function's own body puts cards into a zone. What overrides a move still moves.
func TransferBy(f *typed.Func) Transfer {
	for f.Original != nil {
		f = f.Original
	}
	if f.Name == "move" && bc.InLibrary(f.Pos.Filename) {
		return Moves
	}
	if f.Body == nil || len(f.Body.Stmts) != 1 || len(f.Params) < 2 || !f.Params[1].Type.Is(bc.Zone) {
		return NoTransfer
	}
	native, ok := f.Body.Stmts[0].(*typed.Native)
	if !ok {
		return NoTransfer
	}
	switch op := bc.Named(native.Name); {
	case op == nil || op.Writes()&bc.StateZones == 0:
	case f.Params[0].Type.Is(bc.Definition):
		return Creates
	case op.Writes()&bc.StateIdentity != 0:
		return Moves
	}
	return NoTransfer
}
