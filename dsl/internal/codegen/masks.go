package codegen

import (
	"math"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// mask is the set of objects whose definitions pass a test. It changes only when an object is
// created, so a selector over printed values costs one AND.
type mask struct {
	addr bc.Addr
	test func(*model.Definition) bool
}

type maskKey struct {
	name  string
	field *model.Field
	op    model.Op
	value int64
}

// maxMasks bounds the state of a game with a huge pool; past it, selectors test card by card.
const maxMasks = 300

func (g *generator) mask(key maskKey, test func(*model.Definition) bool) bc.Addr {
	if g.maskAt[key] == 0 {
		g.maskAt[key] = g.allocateSets(1)
		g.masks = append(g.masks, mask{g.maskAt[key], test})
	}
	return g.maskAt[key]
}

func (g *generator) roomForMasks() bool {
	return !g.testing && !g.out.Reference && len(g.masks) < maxMasks
}

func printedWord(d *model.Definition, field *model.Field) int64 {
	if words := d.Printed[field]; len(words) > 0 {
		return words[0]
	}
	return 0
}

// printedMask holds the objects for which `value op stat` is true.
func (g *generator) printedMask(field *model.Field, op model.Op, value int64) bc.Addr {
	return g.mask(maskKey{field: field, op: op, value: value}, func(d *model.Definition) bool {
		stat := printedWord(d, field)
		return value == stat && op != model.Lt || value < stat && op != model.Eq
	})
}

// enumMasks is an array with a mask for none and for each value that a stat can be or hold.
func (g *generator) enumMasks(field *model.Field) bc.Addr {
	first := maskKey{name: "enum", field: field}
	for value := range int64(len(g.model.Enums[field.Type.Enum].Values) + 1) {
		g.mask(maskKey{name: "enum", field: field, value: value}, func(d *model.Definition) bool {
			if field.Type.Shape == bc.Set {
				words := d.Printed[field]
				return value>>6 < int64(len(words)) && words[value>>6]>>(value&63)&1 != 0
			}
			return printedWord(d, field) == value
		})
	}
	return g.maskAt[first]
}

func (g *generator) kindMask(kinds bc.Bits) bc.Addr {
	return g.mask(maskKey{name: "kind " + string(kinds)}, func(d *model.Definition) bool { return kinds.Has(d.Kind.ID) })
}

// kindSet numbers a set of kinds, for the instructions that test an object's.
func (g *generator) kindSet(kinds bc.Bits) bc.Addr {
	at := slices.Index(g.out.KindSets, kinds)
	if at < 0 {
		at, g.out.KindSets = len(g.out.KindSets), append(g.out.KindSets, kinds)
	}
	return bc.Addr(at)
}

// flagSet holds the objects for which a yes-or-no stat is true.
func (g *generator) flagSet(field *model.Field) bc.Addr {
	if s := g.storage[field]; s.kind == bc.InFlag {
		return s.addr
	}
	return g.printedMask(field, model.Lt, 0)
}

func (g *generator) hasCostlyAbility(d *model.Definition) bool {
	return g.out.Reference || slices.ContainsFunc(d.Abilities, func(a *model.Ability) bool { return a.Costs > 0 }) ||
		slices.ContainsFunc(g.costlyShared, func(a *model.Ability) bool {
			return a.Kinds.Has(d.Kind.ID) || a.Keyword != nil && (g.live.Derived[a.Keyword] || printedWord(d, a.Keyword) != 0)
		})
}

func (g *generator) describeDefinitions() {
	for _, kind := range g.model.Kinds {
		g.out.Kinds = append(g.out.Kinds, kind.Name)
	}
	g.out.Definitions = make([]bc.DefinitionInfo, len(g.model.Definitions))
	g.out.Definitions[0] = bc.DefinitionInfo{Printed: make([]int64, g.printed), Kind: math.MaxUint16}
	for _, d := range g.model.Definitions[1:] {
		isCard, isLive := g.model.IsCard(d), g.live.Definitions[d.ID]
		if !isCard && !isLive {
			continue
		}
		info := bc.DefinitionInfo{
			Name: d.Name, Kind: uint16(d.Kind.ID), IsCard: isCard,
			Printed: make([]int64, g.printed), Site: diag.Site(d.Pos), Private: d.Private,
		}
		for field, words := range d.Printed {
			copy(info.Printed[g.storage[field].printed:], words)
		}
		for field, variable := range d.Formulas {
			info.Printed[g.storage[field].printed] = bc.FormulaBase + int64(g.storage[variable].addr)
		}
		for _, mask := range g.masks {
			if isLive && mask.test(d) {
				info.Masks = append(info.Masks, mask.addr)
			}
		}
		for _, a := range d.Abilities {
			info.Abilities = append(info.Abilities, a.ID)
		}
		if d.Zone != nil {
			info.Place = d.Zone.First
		}
		info.Subjects, info.Copy = g.captureAt(d, d.Subjects), g.captureAt(d, d.Copy)
		if slices.Contains(d.Captures, d.Single) {
			info.Single = g.captureAt(d, d.Single)
		} else {
			info.SingleSource = d.Single != nil
		}
		if d.Expires != nil {
			info.Expires = d.Expires.ID
		}
		g.out.Definitions[d.ID] = info
	}
}
