package check

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// selected checks `holder.name`, and `holder.name[index]` if there is an index.
func (x context) selected(e, index *syntax.Expr) *model.Node {
	if value := x.qualifiedValue(e); value != nil {
		return value
	}
	x.anyonesZone = false
	holder := x.expr(e.Args[0], model.Void)
	if e.Args[0].Kind == syntax.TextLit && holder.Type != model.Bad {
		holder = x.coerce(holder, model.Of(bc.Object, holder.Type.Kinds))
	}
	t, name := holder.Type, e.Text
	if t == model.Bad {
		return holder
	}
	if t.Shape != bc.One {
		return x.fail(e.OpPos, "type", "'.%s' needs one card or player, but this is %s; pick one, or loop with 'for'", name, x.describe(t))
	}
	spaces := map[bc.Base][]namespace{
		bc.Player: {nsPlayerStat, nsZone, nsValue}, bc.Object: {nsStat, nsZone, nsHook, nsValue}, bc.Definition: {nsStat, nsValue},
	}[t.Base]
	if spaces == nil {
		spaces = []namespace{nsValue}
	}
	for s := x.scope; s != nil; s = s.parent {
		for _, space := range spaces {
			if found := s.names[key{space, name}]; found != nil && x.offers(found, t) {
				found.used = true
				x.noteUse(nameIn(e), found)
				return x.property(found, holder, e.OpPos, index)
			}
		}
	}
	if value := x.intrinsic(holder, name, e.OpPos); value != nil {
		x.noteIntrinsic(nameIn(e), t, value.Type)
		return x.item(value, index)
	}
	x.suggestProperties(nameIn(e), holder, spaces)
	return x.noProperty(t, nameIn(e), spaces)
}

// qualifiedValue reads `suit.hearts`.
func (x context) qualifiedValue(e *syntax.Expr) *model.Node {
	base := e.Args[0]
	if base.Kind != syntax.Ident || x.local(base.Text) != nil {
		return nil
	}
	enum := x.scope.use(base.Text, nsValue, nsType)
	if enum == nil || enum.enum == 0 {
		return nil
	}
	x.noteUse(nameIn(base), enum)
	if i := slices.Index(x.enumNames(enum.enum), e.Text); i >= 0 {
		x.noteValue(nameIn(e), enum.enum, i)
		return constant(e.Pos, enumType(enum.enum), int64(i+1))
	}
	x.unknown(nameIn(e), enum.name, x.enumNames(enum.enum), "")
	return invalid(e.Pos)
}

// offers reports whether a declaration can follow a dot after a value of type t.
func (x context) offers(e *entry, t model.Type) bool {
	switch {
	case e.removed:
		return false
	case e.space == nsStat:
		return e.field != nil && t.Kinds&^e.field.Kinds == 0 && (e.field.Printed || t.Base == bc.Object)
	case e.space == nsZone:
		return e.zone.Per == map[bc.Base]bc.Per{bc.Player: bc.PerPlayer, bc.Object: bc.PerCard}[t.Base]
	case e.space == nsValue:
		return e.fn != nil && len(e.fn.Params) == 1 && fits(t, e.fn.Params[0].Type)
	}
	return true
}

func (x context) property(found *entry, holder *model.Node, at pos, index *syntax.Expr) *model.Node {
	switch found.space {
	case nsZone:
		return x.slotOf(at, found.zone, holder, index)
	case nsHook:
		return instrK(bc.AbilityOf, int64(found.index), at, model.Scalar(bc.Ability), holder)
	case nsValue:
		return x.item(x.apply(found, at, []*model.Node{holder}), index)
	}
	return x.item(get(at, found.field, holder), index)
}

type intrinsic struct {
	code   bc.Op
	result bc.Base
}

// intrinsics are the properties that the runtime keeps itself.
var intrinsics = map[bc.Base]map[string]intrinsic{
	bc.Object: {
		"controller": {bc.Controller, bc.Player}, "owner": {bc.Owner, bc.Player}, "zone": {bc.ZoneOf, bc.Zone},
		"definition": {bc.DefinitionOf, bc.Definition}, "source": {bc.Link, bc.Object}, "host": {bc.Link, bc.Object},
	},
	bc.Ability: {"source": {bc.AbilitySource, bc.Object}},
	bc.Zone:    {"player": {bc.ZoneHolder, bc.Player}},
}

func (x context) intrinsic(holder *model.Node, name string, at pos) *model.Node {
	t := holder.Type
	if enum := x.scope.find(name, nsType); t.Is(bc.Zone) && enum != nil && enum.enum != 0 {
		return instrK(bc.ZoneSlot, int64(enum.enum), at, enumType(enum.enum), holder)
	}
	found, ok := intrinsics[t.Base][name]
	isCard := t.Kinds&x.kinds.card.Mask != 0
	if !ok || t.Base == bc.Object && (name == "source" && isCard || name == "host" && !isCard) {
		return nil
	}
	result := model.Of(found.result, x.kinds.card.Mask)
	switch found.result {
	case bc.Player:
		result = model.Player
	case bc.Definition:
		result.Kinds = t.Kinds
	}
	return instr(found.code, at, result, holder)
}

func (x context) noProperty(t model.Type, name syntax.Name, spaces []namespace) *model.Node {
	if stat := x.scope.find(name.Text, nsStat); stat != nil && stat.field != nil && t.Base == bc.Object {
		hint := ""
		if stat.field.Kinds&t.Kinds != 0 {
			hint = narrowingHint
		}
		return x.fail(name.Pos, "no-stat", "only %s has '%s', but this is %s%s", article(x.kindNames(stat.field.Kinds)), name.Text, x.describe(t), hint)
	}
	var candidates []string
	for _, space := range spaces {
		for _, candidate := range x.scope.list(space) {
			if x.offers(x.scope.find(candidate, space), t) {
				candidates = append(candidates, candidate)
			}
		}
	}
	for candidate := range intrinsics[t.Base] {
		candidates = append(candidates, candidate)
	}
	for _, zone := range x.program.Zones {
		if t.Is(bc.Zone) && zone.Index != 0 {
			candidates = append(candidates, x.program.Enums[zone.Index].Name)
		}
	}
	if !x.scope.afford(len(candidates)) {
		candidates = nil
	}
	if !x.spoilt[name.Text] {
		x.errorf(name.Pos, "no-stat", "%s has no '%s'%s", x.describe(t), name.Text, bc.Hint(name.Text, candidates))
	}
	return invalid(name.Pos)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
