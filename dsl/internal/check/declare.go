package check

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Kinds, zones and phases are kept as bits of a word.
const maxDeclared = bc.MaxSmallSet

func (c *checker) start() diag.Pos {
	return diag.Pos{Filename: c.input.Files[0].Name, Line: 1, Column: 1}
}

// setting returns the declaration of something that a game has once. An override, or a
// declaration in the user's files, wins over the one before it.
func (c *checker) setting(what string, is func(*syntax.Decl) bool) (found *entry) {
	candidates := slices.DeleteFunc(slices.Clone(c.unnamed), func(e *entry) bool { return !is(e.decl) })
	slices.SortStableFunc(candidates, func(a, b *entry) int {
		return cmp.Or(c.editOrder(a)-c.editOrder(b), int(truth(a.decl.Override)-truth(b.decl.Override)))
	})
	for _, e := range candidates {
		switch {
		case found == nil || found.scope.library:
		case !e.decl.Override:
			c.errorf(e.decl.Pos, "duplicate", "'%s' is already declared at %s; to replace it, write 'override' first", what, diag.Where(found.decl.Pos))
		case found.decl.Override && !c.buildsOn(e.variant, found.variant):
			c.errorf(e.decl.Pos, "conflict", "'%s' is already overridden at %s", what, diag.Where(found.decl.Pos))
		}
		found = e
	}
	return found
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (c *checker) declareGame() {
	p := c.program
	if e := c.setting("game", func(d *syntax.Decl) bool { return d.Game != nil }); e != nil {
		p.Title = nameOf(e.decl.Game.Title.Text, e.decl.Game.Aliases)
	} else if !c.spoilt["game"] {
		c.errorf(c.start(), "incomplete", `this is not a whole game: it has no line such as game "Title"; to add cards to a game, load this file with --with`)
	}
	p.MinPlayers, p.MaxPlayers, p.DefaultPlayers = 2, 2, 2
	if e := c.setting("players", func(d *syntax.Decl) bool { return d.Players != nil }); e != nil {
		players := e.decl.Players
		low, high, usual := players.Min.Value, cmp.Or(players.Max, &players.Min).Value, cmp.Or(players.Default, &players.Min).Value
		if low < 1 || high > bc.MaxPlayers || usual < low || usual > high {
			c.errorf(players.Min.Pos, "limit", "a game has from 1 to %d players; write the least first, and keep the default in the range", bc.MaxPlayers)
		} else {
			p.MinPlayers, p.MaxPlayers, p.DefaultPlayers = int(low), int(high), int(usual)
		}
	}
	for _, layer := range c.setting("layers", func(d *syntax.Decl) bool { return d.Layers != nil }).decl.Layers {
		p.Layers, p.Dependent = append(p.Layers, layer.Name.Text), append(p.Dependent, layer.Dependent)
		c.noteWord(layer.Name, wordLayer, nil)
	}
	for _, e := range c.unnamed {
		if e.decl.Limit != nil {
			c.declareLimit(e.decl.Limit)
		}
	}
	for i, e := range c.all(nsHook) {
		e.index, p.Hooks = i, append(p.Hooks, e.display.Text)
	}
	for _, e := range c.all(nsMenu) {
		if e.menu = (&model.Menu{Prompt: spaced(e.display.Text)}); e.decl.Menu.Prompt != nil {
			e.menu.Prompt = e.decl.Menu.Prompt.Text
		}
	}
}

// declareLimit keeps the greatest of several, so that an expansion can ask for more room.
func (c *checker) declareLimit(limit *syntax.Limit) {
	const maxList = 256
	size, most := &c.program.ObjectLimit, int64(bc.MaxObjects)
	switch limit.Name.Text {
	case "objects":
	case "list":
		size, most = &c.program.ListLimit, maxList
	default:
		c.unknown(limit.Name, "limit", []string{"objects", "list"}, "")
		return
	}
	if limit.Value.Value < 1 || limit.Value.Value > most {
		c.errorf(limit.Value.Pos, "limit", "this limit must be from 1 to %d", most)
		return
	}
	*size = max(*size, int(limit.Value.Value))
}

func (c *checker) declareEnums() {
	for _, e := range c.all(nsType) {
		if e.decl.Enum != nil {
			e.enum = int32(len(c.program.Enums))
			c.program.Enums = append(c.program.Enums, bc.EnumInfo{Name: e.display.Text})
			c.addEnumValues(e, e, e.decl.Enum.Values)
		}
	}
	for _, e := range c.extensions(func(x *syntax.Extend) bool { return x.Enum != nil }) {
		extension := e.decl.Extend.Enum
		if enum := c.resolve(e.scope, extension.Term.Name, nsType); enum != nil && enum.enum == 0 {
			c.errorf(extension.Term.Name.Pos, "type", "'%s' is a kind; write 'extend kind'", enum.name)
		} else if enum != nil {
			c.addEnumValues(enum, e, extension.Values)
		}
	}
}

// extensions are sorted by file name, so that the order of loading does not change a game.
func (c *checker) extensions(is func(*syntax.Extend) bool) (found []*entry) {
	for _, e := range c.unnamed {
		if e.decl.Extend != nil && is(e.decl.Extend) {
			found = append(found, e)
		}
	}
	slices.SortStableFunc(found, func(a, b *entry) int {
		return cmp.Or(int(truth(b.scope.library)-truth(a.scope.library)), cmp.Compare(a.decl.Pos.Filename, b.decl.Pos.Filename))
	})
	return found
}

func enumType(enum int32) model.Type { return model.Type{Type: bc.Type{Base: bc.Enum, Enum: enum}} }

func (c *checker) addEnumValues(enum, by *entry, values []syntax.Term) {
	info := &c.program.Enums[enum.enum]
	for _, value := range values {
		name := value.Name
		if slices.ContainsFunc(info.Values, func(n bc.Name) bool { return n.Text == name.Text }) {
			c.errorf(name.Pos, "duplicate", "%s already has the value '%s'", enum.name, name.Text)
			continue
		}
		if len(info.Values) == maxDeclared {
			c.errorf(name.Pos, "limit", "an enum has at most %d values", maxDeclared)
			return
		}
		info.Values = append(info.Values, nameOf(name.Text, value.Aliases))
		c.noteEnumValue(name, enum)
		k := key{nsEnumValue, name.Text}
		if by.home.names[k] == nil {
			by.home.names[k] = &entry{key: k, at: name}
		}
		e := by.home.names[k]
		e.values = append(e.values, constant(name.Pos, enumType(enum.enum), int64(len(info.Values))))
	}
}

type coreKinds struct{ object, card, item, effect *model.Kind }

// part is one declaration's share of a kind's members.
type part struct {
	by      *entry
	members *syntax.Members
}

func (c *checker) declareKinds() {
	var kinds []*entry
	for _, e := range c.all(nsType) {
		if e.decl.Kind == nil {
			continue
		}
		if len(kinds) == maxDeclared {
			c.errorf(e.at.Pos, "limit", "a game has at most %d kinds; use tags or an enum for finer sorts", maxDeclared)
			e.removed, c.spoilt[e.name] = true, true
			continue
		}
		e.kind = &model.Kind{Name: e.display, ID: len(kinds)}
		kinds, c.program.Kinds = append(kinds, e), append(c.program.Kinds, e.kind)
		c.kindParts[e.kind] = []part{{e, e.decl.Kind.Members}}
	}
	core := func(name string) *model.Kind { return c.library.find(name, nsType).kind }
	c.kinds = coreKinds{core("object"), core("card"), core("item"), core("effect")}
	for _, e := range kinds {
		if e.kind != c.kinds.object {
			e.kind.Parent = c.parentKind(e)
		}
	}
	for _, e := range kinds {
		for kind := e.kind; kind != nil; kind = kind.Parent {
			kind.Mask |= 1 << e.kind.ID
		}
	}
	c.program.Core.CardKinds = c.kinds.card.Mask
	for _, e := range c.extensions(func(x *syntax.Extend) bool { return x.Kind != nil }) {
		if kind := c.kind(e.scope, e.decl.Extend.Kind.Term.Name); kind != nil {
			c.kindParts[kind] = append(c.kindParts[kind], part{e, e.decl.Extend.Kind.Members})
		}
	}
}

func (c *checker) kind(s *scope, name syntax.Name) *model.Kind {
	c.suggestKinds(name, s)
	e := c.resolve(s, name, nsType)
	if e == nil {
		return nil
	}
	if e.kind == nil {
		c.errorf(name.Pos, "type", "'%s' is an enum, but a kind of card is needed here", name.Text)
	}
	return e.kind
}

func (c *checker) parentKind(e *entry) *model.Kind {
	name := e.decl.Kind.Parent
	if name == nil {
		return c.kinds.card
	}
	parent := c.kind(e.scope, *name)
	if !e.scope.library && (parent == c.kinds.object || parent == c.kinds.item || parent == c.kinds.effect) {
		c.errorf(name.Pos, "type", "a new kind is a kind of card; to give items a variable, write 'extend kind item'")
		return c.kinds.card
	}
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Parent {
		if ancestor == e.kind {
			c.errorf(name.Pos, "type", "'%s' would be a kind of itself", e.name)
			return c.kinds.card
		}
	}
	return cmp.Or(parent, c.kinds.card)
}

// attachments are the phases that expansions have put around one.
type attachments struct{ before, after []*entry }

func (c *checker) declarePhases() {
	for _, e := range c.all(nsPhase) {
		if len(c.program.Phases) > maxDeclared {
			c.errorf(e.at.Pos, "limit", "a game has at most %d phases and steps", maxDeclared)
			e.removed, c.spoilt[e.name] = true, true
			continue
		}
		e.fn = &model.Func{Name: e.display.Text, Pos: e.at.Pos, Sort: model.Effect, Subject: -1}
		e.phase = &model.Phase{Name: e.display, ID: int64(len(c.program.Phases)), Func: e.fn}
		c.program.Phases = append(c.program.Phases, e.phase)
		c.attached[e.phase] = &attachments{}
	}
	byName := func(a, b *entry) int { return cmp.Compare(a.name, b.name) }
	for _, e := range slices.SortedStableFunc(slices.Values(c.all(nsPhase)), byName) {
		anchorName := cmp.Or(e.decl.Phase.Before, e.decl.Phase.After)
		if anchorName == nil {
			continue
		}
		e.used = true
		anchor := c.resolve(e.scope, *anchorName, nsPhase)
		switch {
		case anchor == nil:
		case slices.Contains(c.withAttached(e.phase), anchor.phase):
			c.errorf(anchorName.Pos, "type", "'%s' would be attached to itself", e.name)
		case e.decl.Phase.Before != nil:
			c.attached[anchor.phase].before = append(c.attached[anchor.phase].before, e)
		default:
			c.attached[anchor.phase].after = append(c.attached[anchor.phase].after, e)
		}
	}
}

// withAttached lists a phase and those around it, in the order in which they run.
func (c *checker) withAttached(phase *model.Phase) (phases []*model.Phase) {
	for _, e := range c.attached[phase].before {
		phases = append(phases, c.withAttached(e.phase)...)
	}
	phases = append(phases, phase)
	for _, e := range c.attached[phase].after {
		phases = append(phases, c.withAttached(e.phase)...)
	}
	return phases
}

func (c *checker) phase(s *scope, name *syntax.Name) *model.Phase {
	if name != nil {
		if e := c.resolve(s, *name, nsPhase); e != nil {
			return e.phase
		}
	}
	return nil
}

func (c *checker) bindCore() {
	core := &c.program.Core
	core.Seats, core.Players = c.library.find("seats", nsValue).field, c.library.find("players", nsValue).field
	core.Score, core.FaceDown = c.library.find("score", nsPlayerStat).field, c.library.find("face_down", nsStat).field
	field := func(space namespace, name string) *model.Field { return c.prelude.find(name, space).field }
	core.Blank, core.Cause, core.Depth = field(nsStat, "blank"), field(nsStat, "cause"), field(nsStat, "depth")
	core.Chain, core.Resolving, core.Announcing = field(nsValue, "chain"), field(nsValue, "resolving"), field(nsValue, "announcing")
	core.Cause.Hidden = true
	core.Pending, core.Urgent, core.Lasting = c.coreZone("pending"), c.coreZone("urgent"), c.coreZone("lasting")
	for _, e := range c.all(nsValue) {
		if e.field != nil && e.decl.Pos.Filename == c.input.Library[0].Name {
			e.field.Hidden = true // the API has its own ways to tell these
		}
	}
}

func (c *checker) coreZone(name string) *model.Zone { return c.library.find(name, nsZone).zone }
