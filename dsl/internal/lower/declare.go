package lower

import (
	"iter"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var looseness = [...]model.Looseness{typed.None: model.None, typed.Empty: model.Empty}

func (t *tables) typeOf(from typed.Type) model.Type {
	result := model.Type{Type: bc.Type{Base: from.Base, Shape: from.Shape}, Kinds: from.Kinds, Loose: looseness[from.Loose]}
	if from.Enum != nil {
		result.Enum = t.enums[from.Enum]
	}
	return result
}

func objectOf(kinds bc.Bits) model.Type { return model.Of(bc.Object, kinds) }

func newProgram(tree *typed.Program) *model.Program {
	p := &model.Program{
		Title: tree.Title, MinPlayers: tree.MinPlayers, MaxPlayers: tree.MaxPlayers, DefaultPlayers: tree.DefaultPlayers,
		ObjectLimit: tree.ObjectLimit, ListLimit: tree.ListLimit, Board: tree.Board, Rules: tree.Rulebook,
		Phrases: maps.Clone(tree.Phrases), Facts: map[*model.Node]bc.Fact{},
		// These count from 1.
		Enums: make([]bc.EnumInfo, 1), Zones: []*model.Zone{{}}, Phases: make([]*model.Phase, 1), Texts: []string{""},
		Definitions: make([]*model.Definition, 1), Abilities: make([]*model.Ability, 1),
	}
	for _, layer := range tree.Layers {
		p.Layers, p.Dependent = append(p.Layers, layer.Name), append(p.Dependent, layer.Dependent)
	}
	return p
}

// declare makes all that has no code.
func (t *tables) declare() {
	t.declareTerms()
	t.declareKinds()
	t.declareZones()
	for _, verb := range t.tree.Verbs {
		t.out.Verbs = append(t.out.Verbs, t.function(verb))
		t.verbs[verb] = int32(len(t.out.Verbs))
	}
	for _, menu := range t.tree.Menus {
		t.menus[menu] = &model.Menu{Prompt: menu.Prompt}
		for _, action := range menu.Actions {
			t.menus[menu].Actions = append(t.menus[menu].Actions, t.function(action))
		}
	}
	for _, field := range t.tree.Fields {
		t.declareField(field)
	}
	t.declareKindFlags()
	for _, card := range t.tree.Cards {
		d := t.newDefinition(card.Name, card.Pos, card.Kind)
		d.Private = card.Private
		t.printKind(d, card.Kind)
		t.print(d, card.Settings)
	}
	t.bindCore()
}

func (t *tables) declareTerms() {
	for _, enum := range t.tree.Enums {
		info := bc.EnumInfo{Name: enum.Name}
		for _, value := range enum.Values {
			info.Values = append(info.Values, value.Name)
		}
		t.enums[enum], t.out.Enums = int32(len(t.out.Enums)), append(t.out.Enums, info)
	}
	for i, hook := range t.tree.Hooks {
		t.hooks[hook], t.out.Hooks = i, append(t.out.Hooks, hook.Name)
	}
	for _, phase := range t.tree.Phases {
		f := &model.Func{Name: phase.Name.Text, Pos: phase.Pos, Sort: model.Effect, Subject: -1}
		t.out.Phases = append(t.out.Phases, &model.Phase{Name: phase.Name, ID: int64(phase.ID), Func: f})
	}
}

func (t *tables) declareKinds() {
	for _, kind := range t.tree.Kinds {
		t.out.Kinds = append(t.out.Kinds, &model.Kind{Name: kind.Name, ID: kind.ID, Mask: kind.Mask})
	}
}

func (t *tables) declareZones() {
	for _, zone := range t.tree.Zones {
		t.everyZone = t.everyZone.Union(bc.BitsOf(zone.ID))
		z := &model.Zone{ID: zone.ID, InPlay: zone.InPlay, BesidePlay: zone.BesidePlay, Capacity: zone.Capacity}
		z.ZoneDecl = bc.ZoneDecl{
			Name: zone.Name, Per: zone.Per, Visibility: zone.Visibility, Ordered: zone.Ordered,
			Kinds: zone.Kinds, Slots: 1, Index: t.enums[zone.Index],
			Internal: zone.Visibility == bc.Hidden && !zone.Kinds.Meets(t.tree.Core.Card.Mask),
		}
		if zone.Index != nil {
			z.Slots = len(zone.Index.Values)
		}
		t.out.Zones = append(t.out.Zones, z)
	}
	for _, zone := range t.tree.Zones {
		if zone.SpillsTo != nil {
			t.zone(zone).SpillsTo = t.zone(zone.SpillsTo)
		}
	}
}

func (t *tables) zone(zone *typed.Zone) *model.Zone { return t.out.Zones[zone.ID] }

// phase keeps nil.
func (t *tables) phase(phase *typed.Phase) *model.Phase {
	if phase == nil {
		return nil
	}
	return t.out.Phases[phase.ID]
}

func (t *tables) addField(f *model.Field) *model.Field {
	t.out.Fields = append(t.out.Fields, f)
	return f
}

var holders = [...]model.Holder{
	typed.OfGame: model.OfGame, typed.OfPlayer: model.OfPlayer, typed.OfObject: model.OfObject,
}

func (t *tables) declareField(field *typed.Field) {
	f := t.addField(&model.Field{
		Name: field.Name, Type: t.typeOf(field.Type), Holder: holders[field.Holder], Kinds: field.Kinds,
		Printed: field.Printed(), Hidden: field.Hidden, Public: field.Public, Period: t.phase(field.Period),
		Keyword: field.Sort == typed.Keyword || field.Sort == typed.KeywordParam, Single: field.Single,
	})
	t.fields[field] = f
	if field.Default != nil {
		f.Default = t.words(field.Default.Value)
	}
	switch field.Sort {
	case typed.Parameter:
		t.out.Params = append(t.out.Params, &model.Param{Field: f, Min: field.Min, Max: field.Max})
	case typed.KeywordParam:
		keyword := t.fields[field.Keyword]
		keyword.Amounts = append(keyword.Amounts, f)
	}
}

// words is a value as the machine holds it.
func (t *tables) words(value typed.Value) []int64 {
	switch value := value.(type) {
	case typed.Range:
		return []int64{value.Low, value.High}
	case typed.List:
		words := []int64{int64(len(value))}
		for _, item := range value {
			words = append(words, t.encode(item))
		}
		return words
	case typed.Set:
		return bc.Bits(value).Words(max(1, (len(value)+7)/8))
	}
	return []int64{t.encode(value)}
}

// encode is the word of a single value.
func (t *tables) encode(value typed.Value) int64 {
	switch value := value.(type) {
	case typed.Text:
		return t.text(string(value))
	}
	return typed.Ordinal(value)
}

func (t *tables) text(s string) int64 {
	if t.texts[s] == 0 {
		t.texts[s], t.out.Texts = int64(len(t.out.Texts)), append(t.out.Texts, s)
	}
	return t.texts[s]
}

func (t *tables) newDefinition(name bc.Name, at pos, kind *typed.Kind) *model.Definition {
	d := &model.Definition{
		Name: name, Pos: at, ID: int64(len(t.out.Definitions)), Kind: t.out.Kinds[kind.ID],
		Printed: map[*model.Field][]int64{},
	}
	t.out.Definitions = append(t.out.Definitions, d)
	return d
}

// printKind starts from the widest kind, so that the nearest one's defaults win.
func (t *tables) printKind(d *model.Definition, kind *typed.Kind) {
	for _, above := range slices.Backward(kind.Lineage) {
		t.print(d, above.Defaults)
		if flag := t.out.Kinds[above.ID].Flag; flag != nil {
			d.Printed[flag] = isSet
		}
	}
}

func (t *tables) print(d *model.Definition, settings []typed.Setting) {
	for _, setting := range settings {
		for field, value := range assignments(setting) {
			f := t.fields[field]
			delete(d.Formulas, f)
			switch value := value.(type) {
			case nil:
				d.Printed[f] = isSet
			case *typed.Const:
				d.Printed[f] = t.words(value.Value)
			default:
				if d.Formulas == nil {
					d.Formulas = map[*model.Field]*model.Field{}
				}
				d.Formulas[f] = t.formula(value)
				delete(d.Printed, f)
			}
		}
	}
}

// isSet is the words of a flag that is set.
var isSet = []int64{1}

// assignments yields the fields that a setting gives values to. The value of a flag that it sets is nil.
func assignments(s typed.Setting) iter.Seq2[*typed.Field, typed.Expr] {
	return func(yield func(*typed.Field, typed.Expr) bool) {
		if s.Field.Params == nil && s.Values != nil {
			yield(s.Field, s.Values[0])
			return
		}
		more := yield(s.Field, nil)
		for i := 0; more && i < len(s.Values); i++ {
			more = yield(s.Field.Params[i], s.Values[i])
		}
	}
}

type onceKey struct {
	period *typed.Phase
	number int
}

// onceFlag is where an object notes that it has used an ability. Cards number their own
// abilities from 1 and so share flags; a kind's or keyword's ability has a negative number.
func (t *tables) onceFlag(period *typed.Phase, number int) *model.Field {
	k := onceKey{period, number}
	if t.onceFlags[k] == nil {
		t.onceFlags[k] = t.addField(&model.Field{
			Type: model.Bool, Holder: model.OfObject, Kinds: t.tree.Core.Object.Mask, Hidden: true, Period: t.phase(period),
		})
	}
	return t.onceFlags[k]
}

// kindFlag is printed on the cards of a kind, so that a name can be tested for it.
func (t *tables) kindFlag(kind *typed.Kind) *model.Field {
	if t.kindFlags[kind] == nil {
		flag := &model.Field{Type: model.Bool, Holder: model.OfObject, Kinds: kind.Mask, Printed: true, Hidden: true}
		t.kindFlags[kind] = t.addField(flag)
		for _, card := range t.tree.Cards {
			if kind.Mask.Has(card.Kind.ID) {
				t.out.Definitions[card.ID].Printed[flag] = isSet
			}
		}
	}
	return t.kindFlags[kind]
}

// label is where a deck or a scenario keeps the card that it has named.
func (t *tables) label(label *typed.Label) *model.Field {
	for len(t.labels) <= label.Number {
		t.labels = append(t.labels, t.addField(&model.Field{Type: objectOf(t.tree.Core.Card.Mask), Hidden: true}))
	}
	return t.labels[label.Number]
}

func (t *tables) pool(kind *typed.Kind) []int64 {
	ids, listed := t.pools[kind]
	if !listed {
		for _, card := range t.tree.Cards {
			if kind.Mask.Has(card.Kind.ID) && !card.Private {
				ids = append(ids, int64(card.ID))
			}
		}
		t.pools[kind] = ids
	}
	return ids
}

func (t *tables) bindCore() {
	c, f := &t.tree.Core, t.fields
	t.out.Core = model.Core{
		CardKinds: c.Card.Mask, Evaluation: t.function(c.Evaluation),
		GiveNotice: t.function(c.GiveNotice), Withdraw: t.function(c.Withdraw),
		Seats: f[c.Seats], Players: f[c.Players], Score: f[c.Score],
		Blank: f[c.Blank], FaceDown: f[c.FaceDown], Cause: f[c.Cause], Depth: f[c.Depth],
		Chain: f[c.Chain], Resolving: f[c.Resolving], Announcing: f[c.Announcing],
		Pending: t.zone(c.Pending), Urgent: t.zone(c.Urgent), Lasting: t.zone(c.Lasting),
	}
}
