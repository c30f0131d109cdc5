package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A shuffle leaves it to chance to pick each card when it is first needed. But a condition is tested
// as often as the engine likes, on copies too, so it must not be what asks chance. Where one may read
// the order of a zone, a shuffle of that zone settles the order at once.

// findEagerZones looks at all the code that only looks at the game.
func (g *generator) findEagerZones() {
	var conditions []*model.Node
	for _, rule := range g.model.StateRules {
		conditions = append(conditions, rule.Test)
	}
	for _, a := range g.live.Abilities {
		if conditions = append(conditions, a.Match); a.Role == bc.RoleLayer {
			conditions = append(conditions, a.Body)
		}
	}
	pure := slices.Concat(g.model.Invariants, g.model.Measures, g.model.ShownDefs, []*model.Func{g.model.Core.Evaluation})
	for _, verb := range g.model.Verbs {
		pure = append(pure, verb.Skip, verb.Chooser)
		if g.live.Callers[verb] > 0 {
			conditions = append(conditions, verb.Require, verb.TriggerIf, verb.Says)
		}
		if verb.Offer != nil {
			conditions = slices.Concat(conditions, verb.Offer.Options, verb.Offer.Prompts, []*model.Node{verb.Offer.Guard})
		}
	}
	for _, zone := range g.model.Zones[1:] {
		pure = append(pure, zone.Audience)
	}
	for _, fn := range pure {
		if fn != nil {
			conditions = append(conditions, fn.Body)
		}
	}
	// The values in a line of the log are not worked out in playouts.
	for fn := range g.live.Callers {
		conditions = appendSayings(conditions, fn.Parts()...)
	}
	for _, a := range g.live.Abilities {
		conditions = appendSayings(conditions, a.Prepare, a.Body)
	}
	for _, phase := range g.model.Phases[1:] {
		conditions = appendSayings(conditions, phase.Func.Body)
	}
	g.settleZonesRead(conditions)
}

func appendSayings(sayings []*model.Node, code ...*model.Node) []*model.Node {
	for _, root := range code {
		root.Walk(func(n *model.Node) {
			if n.Op == model.Say && len(n.Args) > 0 {
				sayings = append(sayings, n)
			}
		})
	}
	return sayings
}

func (g *generator) settleZonesRead(conditions []*model.Node) {
	var asked []*model.Node
	o := origins{values: map[*model.Local][]*model.Node{}, seen: map[*model.Node]bool{}}
	model.ReachPure(func(n *model.Node) {
		o.note(n)
		if op, ok := opcodeOf(n); ok && op.Row().Chance {
			asked = append(asked, n.Args[0])
		}
	}, conditions...)
	for _, cards := range asked {
		o.follow(cards)
	}
	for _, zone := range g.model.Zones[1:] {
		zone.Eager = o.anywhere || slices.Contains(o.zones, zone) || o.inPlay && zone.InPlay
	}
}

// origins finds the zones that the cards of a set may be in.
type origins struct {
	values           map[*model.Local][]*model.Node
	seen             map[*model.Node]bool
	zones            []*model.Zone
	inPlay, anywhere bool
}

func (o *origins) note(n *model.Node) {
	switch {
	case n.Op == model.Let:
		o.values[n.Local] = append(o.values[n.Local], n.Args[0])
	case n.Op == model.Call:
		for i, param := range n.Func.Params {
			o.values[param] = append(o.values[param], n.Args[i])
		}
	}
}

func (o *origins) follow(n *model.Node) {
	if o.seen[n] {
		return
	}
	o.seen[n] = true
	var from []*model.Node
	switch n.Op {
	case model.Const:
	case model.InPlay:
		o.inPlay = true
	case model.Place, model.Everywhere:
		o.zones = append(o.zones, n.Zone)
	case model.Contents, model.End, model.Filter, model.Except:
		from = n.Args[:1]
	case model.Intersect, model.Cond:
		from = n.Args[1:]
	case model.Union, model.Otherwise:
		from = n.Args
	case model.Call:
		from = []*model.Node{n.Func.Body}
	case model.LocalRef:
		from = o.values[n.Local]
		o.anywhere = o.anywhere || from == nil || n.Local.Mutable
	default:
		o.anywhere = true
	}
	for _, n := range from {
		o.follow(n)
	}
}
