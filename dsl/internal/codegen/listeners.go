package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// indexListeners gives each event a channel for each way in which something listens to it.
func (g *generator) indexListeners() {
	out := g.out
	out.Events, out.Channels = make([]bc.Event, 1, len(g.model.Verbs)+1), make([]bc.Channel, 1)
	out.Abilities = make([]bc.AbilityInfo, len(g.model.Abilities))
	for _, verb := range g.model.Verbs {
		event := bc.Event{Name: verb.Name, Prepositions: verb.Prepositions, Rules: verb.Rules, PolicyRules: verb.PolicyRules, OverCards: verb.Subject >= 0}
		for i, param := range verb.Params {
			event.Params, event.Types = append(event.Params, param.Name), append(event.Types, param.Type.Type)
			if i == verb.Subject {
				event.Subject = event.ArgWords
			}
			event.ArgWords += int32(g.words(param.Type))
		}
		g.events[verb], out.Events = int32(len(out.Events)), append(out.Events, event)
	}
	for _, name := range g.model.Hooks {
		out.Hooks = append(out.Hooks, bc.Hook{Name: name, Derived: g.abilitiesVary()})
	}
	layers, zones := make([]int32, len(g.model.Layers)), map[int32]bc.Bits{}
	for _, a := range g.live.Abilities {
		if a.Role == bc.RoleHook {
			g.addHook(a)
			continue
		}
		if isLapse(a) {
			g.lapses = true
			continue
		}
		id := g.channelOf(a, layers)
		if *id == 0 {
			*id, out.Channels = int32(len(out.Channels)), append(out.Channels, bc.Channel{})
		}
		out.Abilities[a.ID].Channel, zones[*id] = *id, zones[*id].Union(a.Zones)
		g.addListener(*id, a)
	}
	for id := range out.Channels {
		channel := &out.Channels[id]
		channel.Zones, channel.Derived = g.cover(zones[int32(id)]), channel.Derived || g.abilitiesVary()
		layer := slices.Index(layers, int32(id))
		channel.Dependent = id != 0 && layer >= 0 && g.model.Dependent[layer]
		if out.Reference {
			channel.Own, channel.Zones = g.layout.Alive, []bc.Addr{g.layout.Alive}
		}
	}
	for _, n := range g.live.Recalls {
		if h := (history{n.Func, n.Int}); !slices.Contains(g.histories, h) {
			g.histories, out.Histories = append(g.histories, h), append(out.Histories, out.Events[g.events[n.Func]].ArgWords)
		}
	}
	out.Layers = slices.DeleteFunc(layers, func(id int32) bool { return id == 0 })
}

// history is the events of one verb that have happened in a phase.
type history struct {
	event  *model.Func
	period int64
}

// abilitiesVary reports whether effects can change whose an ability is, or take it away.
func (g *generator) abilitiesVary() bool {
	return g.live.ControlDerived || g.live.Derived[g.model.Core.Blank]
}

func (g *generator) channelOf(a *model.Ability, layers []int32) *int32 {
	if a.Role == bc.RoleLayer {
		return &layers[a.Index]
	}
	switch event := &g.out.Events[g.events[a.Event]]; a.Role {
	case bc.RoleTrigger, bc.RoleEnd:
		g.urgent[a.Event] = g.urgent[a.Event] || a.AtOnce
		event.Gathered = event.Gathered || a.Together != nil
		return &event.Triggers
	case bc.RoleForbid:
		return &event.Forbid
	default:
		return &event.Replace
	}
}

func (g *generator) shared(a *model.Ability) bc.SharedAbility {
	if g.out.Reference {
		return bc.SharedAbility{Ability: a.ID, Holders: g.layout.Alive}
	} else if a.Keyword != nil {
		return bc.SharedAbility{Ability: a.ID, Holders: g.flagSet(a.Keyword)}
	}
	return bc.SharedAbility{Ability: a.ID, Holders: g.kindMask(a.Kinds)}
}

func (g *generator) addHook(a *model.Ability) {
	if g.out.Abilities[a.ID].Channel = int32(a.Index); a.Owner != nil {
		return
	}
	hook := &g.out.Hooks[a.Index]
	hook.Derived = hook.Derived || a.Keyword != nil && g.live.Derived[a.Keyword]
	// A kind's ability comes before those of the kinds above it.
	at := slices.IndexFunc(hook.Shared, func(id int32) bool {
		above := g.model.Abilities[id].Kinds
		return a.Kinds != above && a.Kinds.Within(above)
	})
	if at < 0 {
		at = len(hook.Shared)
	}
	hook.Shared = slices.Insert(hook.Shared, at, a.ID)
	if a.Costs > 0 {
		g.costlyShared = append(g.costlyShared, a)
	}
}

func (g *generator) addListener(id int32, a *model.Ability) {
	switch channel := &g.out.Channels[id]; {
	case a.Owner != nil:
		channel.Own = g.mask(maskKey{name: "channel", value: int64(id)}, func(d *model.Definition) bool {
			return slices.ContainsFunc(d.Abilities, func(a *model.Ability) bool {
				return a.Owner == d && a.Role != bc.RoleHook && g.out.Abilities[a.ID].Channel == id
			})
		})
	case a.Keyword != nil || a.Kinds != "":
		channel.Shared = append(channel.Shared, g.shared(a))
		channel.Derived = channel.Derived || a.Keyword != nil && g.live.Derived[a.Keyword]
	default:
		channel.Rules = append(channel.Rules, a.ID)
	}
}

// cover returns few sets that together hold all cards in the given zones.
func (g *generator) cover(zones bc.Bits) (sets []bc.Addr) {
	if !slices.ContainsFunc(g.model.Zones[1:], func(zone *model.Zone) bool { return !zones.Has(zone.ID) }) {
		return []bc.Addr{g.layout.Alive}
	}
	for _, zone := range g.model.Zones[1:] {
		if !zones.Has(zone.ID) {
			continue
		}
		set := g.layout.InPlay
		if !zone.InPlay {
			set = g.union(zone)
		}
		if !slices.Contains(sets, set) {
			sets = append(sets, set)
		}
	}
	return sets
}

// jumpIfQuiet jumps if nothing listens on a channel. Where few sets tell, it tests them itself.
func (f *function) jumpIfQuiet(id int32, to label) {
	channel := f.out.Channels[id]
	var holders []bc.Addr
	for _, shared := range channel.Shared {
		holders = append(holders, shared.Holders)
	}
	if channel.Own != 0 {
		holders = append(holders, channel.Own)
	}
	const fewTests = 3
	switch {
	case len(channel.Rules) > 0 || f.out.Reference:
	case channel.Derived || len(holders)*len(channel.Zones) > fewTests:
		f.emitJump(bc.JumpQuiet, bc.Addr(id), 0, 0, to)
	default:
		loud := f.newLabel()
		defer f.release(f.top)
		for _, set := range holders {
			for _, zone := range channel.Zones {
				f.branchOnMembers(f.setOp(model.Intersect, objectSet, 0, zone, set), objectSet, true, loud)
			}
		}
		f.jump(to)
		f.place(loud)
	}
}
