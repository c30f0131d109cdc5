package types

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// declarer builds what has no code.
type declarer struct {
	*game
	owners
}

// owners are the declarations whose members are checked once all else is declared.
type owners struct {
	implied   map[*resolve.Entry]*typed.Kind // of the cards that name several kinds
	kindParts map[*typed.Kind][]part
	cards     []generated
}

// part is one declaration's share of a kind's members.
type part struct {
	by      *resolve.Entry
	members *syntax.Members
}

// declare goes in an order in which each step needs only those before it.
func declare(g *game) owners {
	d := &declarer{game: g, owners: owners{kindParts: map[*typed.Kind][]part{}}}
	d.settings()
	d.hooksAndMenus()
	d.enums()
	d.kinds()
	d.zones()
	d.phases()
	d.tags()
	d.nameCards()
	d.aliasCards()
	d.fields()
	d.signatures()
	d.bindCore()
	return d.owners
}

func (d *declarer) settings() {
	p := d.program
	if e := d.names.Setting("game", func(d *syntax.Decl) bool { return d.Game != nil }); e != nil {
		p.Title = resolve.NameOf(e.Decl.Game.Title.Text, e.Decl.Game.Aliases)
	} else if !d.names.IsSpoilt("game") {
		d.errorf(d.names.Start(), "incomplete", `this is not a whole game: it has no line such as game "Title"; `+
			"to add cards to a game, load this file with --with")
	}
	p.MinPlayers, p.MaxPlayers, p.DefaultPlayers = 2, 2, 2
	if e := d.names.Setting("players", func(d *syntax.Decl) bool { return d.Players != nil }); e != nil {
		d.players(e.Decl.Players)
	}
	for _, layer := range d.names.Setting("layers", func(d *syntax.Decl) bool { return d.Layers != nil }).Decl.Layers {
		p.Layers = append(p.Layers, typed.Layer{Name: layer.Name.Text, Dependent: layer.Dependent})
		fixed := ""
		if slices.Contains(usualLayers, layer.Name.Text) {
			fixed = "effects that name no layer look for it"
		}
		d.index.DeclareWord(layer.Name, resolve.Word{Sort: resolve.SortLayer}, fixed)
	}
	for _, e := range d.names.Unnamed {
		if e.Decl.Limit != nil {
			d.limit(e.Decl.Limit)
		}
	}
}

func (d *declarer) players(players *syntax.Players) {
	low := players.Min.Value
	high, usual := cmp.Or(players.Max, &players.Min).Value, cmp.Or(players.Default, &players.Min).Value
	if low < 1 || high > bc.MaxPlayers || usual < low || usual > high {
		const message = "a game has from 1 to %d players; write the least first, and keep the default in the range"
		d.errorf(players.Min.Pos, "limit", message, bc.MaxPlayers)
		return
	}
	d.program.MinPlayers, d.program.MaxPlayers, d.program.DefaultPlayers = int(low), int(high), int(usual)
}

// limit keeps the greatest of several, so that an expansion can ask for more room.
func (d *declarer) limit(limit *syntax.Limit) {
	size, most := &d.program.ObjectLimit, int64(bc.MaxObjects)
	switch limit.Name.Text {
	case "objects":
	case "list":
		size, most = &d.program.ListLimit, bc.MaxList
	default:
		d.names.Unknown(limit.Name, "limit", []string{"objects", "list"}, "")
		return
	}
	if limit.Value.Value < 1 || limit.Value.Value > most {
		d.errorf(limit.Value.Pos, "limit", "this limit must be from 1 to %d", most)
		return
	}
	*size = max(*size, int(limit.Value.Value))
}

func (d *declarer) hooksAndMenus() {
	for _, o := range d.all(resolve.Hooks) {
		o.hook = declared(d.game, o.At.Pos, "", &typed.Hook{Name: o.Display.Text, Pos: o.At.Pos})
		d.program.Hooks = append(d.program.Hooks, o.hook)
	}
	for _, o := range d.all(resolve.Menus) {
		o.menu = declared(d.game, o.At.Pos, "", &typed.Menu{Name: o.Display.Text, Pos: o.At.Pos, Prompt: bc.Spaced(o.Display.Text)})
		if prompt := o.Decl.Menu.Prompt; prompt != nil {
			o.menu.Prompt = d.plainText(*prompt)
		} else {
			d.nameText(o.At.Pos, o.menu.Prompt, typed.TermOf(o.menu))
		}
		d.program.Menus = append(d.program.Menus, o.menu)
	}
}

// refuse drops a declaration that is one too many.
func (d *declarer) refuse(o *object, message string) {
	d.errorf(o.At.Pos, "limit", "%s", message)
	o.Removed = true
	d.names.Spoil(o.Name)
}

func (d *declarer) enums() {
	for _, o := range d.all(resolve.Types) {
		if o.Decl.Enum != nil {
			o.enum = declared(d.game, o.At.Pos, "", &typed.Enum{Name: o.Display.Text, Pos: o.At.Pos})
			d.program.Enums = append(d.program.Enums, o.enum)
			d.enumValues(o, o.Home, o.Decl.Enum.Values)
		}
	}
	for _, e := range d.names.Extensions(func(x *syntax.Extend) bool { return x.Enum != nil }) {
		extension := e.Decl.Extend.Enum
		if o := d.lookup(e.Scope, extension.Term.Name, resolve.Types); o != nil && o.enum == nil {
			d.errorf(extension.Term.Name.Pos, "type", "'%s' is a kind; write 'extend kind'", o.Name)
		} else if o != nil {
			d.enumValues(o, e.Home, extension.Values)
		}
	}
}

func (d *declarer) enumValues(o *object, home *resolve.Scope, terms []syntax.Term) {
	enum := o.enum
	for _, term := range terms {
		name := term.Name
		if valueNamed(enum, name.Text) != nil {
			d.errorf(name.Pos, "duplicate", "%s already has the value '%s'", o.Name, name.Text)
			continue
		}
		if len(enum.Values) == syntax.MaxDeclared {
			d.errorf(name.Pos, "limit", "%s", syntax.TooManyValues)
			return
		}
		value := declared(d.game, name.Pos, "", &typed.EnumValue{
			Name: resolve.NameOf(name.Text, term.Aliases), Pos: name.Pos, Enum: enum, Number: len(enum.Values) + 1,
		})
		named := d.of(d.names.DeclareEnumValue(home, name))
		enum.Values, named.values = append(enum.Values, value), append(named.values, value)
		d.noteEnumValue(value)
	}
}

func valueNamed(enum *typed.Enum, name string) *typed.EnumValue {
	for _, value := range enum.Values {
		if value.Name.Text == name {
			return value
		}
	}
	return nil
}

func valueNames(enum *typed.Enum) (names []string) {
	for _, value := range enum.Values {
		names = append(names, value.Name.Text)
	}
	return names
}

func (d *declarer) kinds() {
	var kinds []*object
	for _, o := range d.all(resolve.Types) {
		if o.Decl.Kind == nil {
			continue
		}
		if len(kinds) == syntax.MaxDeclared {
			d.refuse(o, syntax.TooManyKinds)
			continue
		}
		o.kind = declared(d.game, o.At.Pos, "", &typed.Kind{Name: o.Display, Pos: o.At.Pos, ID: len(kinds)})
		kinds, d.program.Kinds = append(kinds, o), append(d.program.Kinds, o.kind)
		d.kindParts[o.kind] = []part{{o.Entry, o.Decl.Kind.Members}}
	}
	core := func(name string) *typed.Kind { return d.prelude(name, resolve.Types).kind }
	d.core.Object, d.core.Card, d.core.Item, d.core.Effect = core("object"), core("card"), core("item"), core("effect")
	for _, o := range kinds {
		if o.kind != d.core.Object {
			o.kind.Parents = d.parentKinds(o)
		}
	}
	d.implyKinds()
	for _, kind := range d.program.Kinds {
		kind.Lineage = lineage(kind)
		for _, above := range kind.Lineage {
			above.Mask = above.Mask.Union(bc.BitsOf(kind.ID))
		}
	}
	for _, e := range d.names.Extensions(func(x *syntax.Extend) bool { return x.Kind != nil }) {
		if kind := d.kind(e.Scope, e.Decl.Extend.Kind.Term.Name); kind != nil {
			d.kindParts[kind] = append(d.kindParts[kind], part{e, e.Decl.Extend.Kind.Members})
		}
	}
}

func (d *declarer) phases() {
	for _, o := range d.all(resolve.Phases) {
		if len(d.program.Phases) == syntax.MaxDeclared {
			d.refuse(o, syntax.TooManyPhases)
			continue
		}
		o.phase = declared(d.game, o.At.Pos, "", &typed.Phase{Name: o.Display, Pos: o.At.Pos, ID: len(d.program.Phases) + 1})
		d.program.Phases = append(d.program.Phases, o.phase)
	}
	byName := func(a, b *object) int { return cmp.Compare(a.Name, b.Name) }
	for _, o := range slices.SortedStableFunc(slices.Values(d.all(resolve.Phases)), byName) {
		name := cmp.Or(o.Decl.Phase.Before, o.Decl.Phase.After)
		if name == nil {
			continue
		}
		o.Used = true
		switch anchor := d.phase(o.Scope, name); {
		case anchor == nil:
		case slices.Contains(o.phase.WithAttached(), anchor):
			d.errorf(name.Pos, "type", "'%s' would be attached to itself", o.Name)
		case o.Decl.Phase.Before != nil:
			anchor.Before = append(anchor.Before, o.phase)
		default:
			anchor.After = append(anchor.After, o.phase)
		}
	}
}

func (d *declarer) prelude(name string, space resolve.Space) *object {
	return d.of(d.names.Prelude.Find(name, space))
}

func (d *declarer) bindCore() {
	c := d.core
	value := func(name string) *typed.Field { return d.prelude(name, resolve.Values).field }
	stat := func(name string) *typed.Field { return d.prelude(name, resolve.Stats).field }
	zone := func(name string) *typed.Zone { return d.prelude(name, resolve.Zones).zone }
	verb := func(name string) *typed.Func { return d.prelude(name, resolve.Verbs).fn }
	c.Seats, c.Players, c.Score = value("seats"), value("players"), d.prelude("score", resolve.PlayerStats).field
	c.Chain, c.Resolving, c.Announcing = value("chain"), value("resolving"), value("announcing")
	c.Text, c.Blank, c.FaceDown = stat("text"), stat("blank"), stat("face_down")
	c.Targets, c.Cause, c.Free, c.Depth = stat("targets"), stat("cause"), stat("free"), stat("depth")
	c.Pending, c.Urgent, c.Lasting = zone("pending"), zone("urgent"), zone("lasting")
	c.Run, c.Begin, c.End, c.EndOnScore = verb("run"), verb("begin"), verb("end"), verb("end_on_score")
	c.Create, c.IsLooping, c.ResolveUrgent = verb("create"), verb("is_looping"), verb("resolve_urgent")
	c.Declare = verb("declare_trigger")
	c.Move, c.Delete, c.WatchState = verb("move"), verb("delete"), verb("watch_state")
	c.Landed = d.prelude("landed", resolve.Values).fn
	d.bindShaping()
	c.GiveNotice, c.Withdraw = verb("give_notice"), verb("withdraw")
	c.Evaluation = d.prelude("evaluation", resolve.Values).fn
	c.Target, c.TargetPlayer, c.FinishPaying = verb("target"), verb("target_player"), verb("finish_paying")
	c.Redirect, c.Retarget, c.ChangeTarget = verb("redirect"), verb("retarget"), verb("change_target")
	c.LacksTargets = d.prelude("lacks_targets", resolve.Values).fn
	c.Cause.Hidden = true
	if e := d.names.Library.Own("picture", resolve.Stats); e != nil && !e.Removed {
		c.Picture = d.of(e).field
		c.Picture.Hidden = true // a view would take it for the card's text
	}
	for _, o := range d.all(resolve.Values) {
		if o.field != nil && d.names.InPrelude(o.Decl.Pos) {
			o.field.Hidden = true // the API has its own ways to tell these
		}
	}
}
