package check

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// change is one part of `gets`, checked.
type change struct {
	field    *model.Field // nil for the controller
	operator string
	value    *model.Node
	layer    int
}

// changes checks the parts of `gets`, in whose values `it` is the card that is changed.
func (x context) changes(written []syntax.Change, card *model.Local, class *syntax.Name) (changes []change) {
	x = x.bind(card)
	for _, w := range written {
		if w.Name.Text == "controller" && w.Operator == "=" {
			c := change{operator: "=", value: x.typed(w.Value, model.Player)}
			c.layer = x.layerOf(c, class)
			changes = append(changes, c)
			continue
		}
		field := x.printedStat(w.Name, card.Type.Kinds)
		if field == nil {
			continue
		}
		var made []change
		if w.Keyword != nil {
			for _, setting := range x.settings(field, w.Keyword) {
				made = append(made, change{field: setting.field, operator: "=", value: x.settingValue(setting)})
			}
		} else {
			made = []change{{field: field, operator: w.Operator, value: x.typed(w.Value, field.Type)}}
		}
		for _, keyword := range x.program.Fields {
			if field == x.program.Core.Blank && keyword.Keyword && !keyword.Hidden && keyword.Kinds&card.Type.Kinds != 0 {
				made = append(made, change{field: keyword, operator: "=", value: boolean(w.Name.Pos, false)})
			}
		}
		for _, c := range made {
			t := c.field.Type
			if t.Shape == bc.List || c.operator != "=" && t != model.Int && t != model.Bad && (t.Shape != bc.Set || c.operator == "*=") {
				x.errorf(w.Name.Pos, "type", "'%s' is %s, which 'gets' cannot change with '%s'", w.Name.Text, x.describe(t), c.operator)
			}
			c.layer = x.layerOf(c, class)
			changes = append(changes, c)
		}
	}
	return changes
}

// usualLayers are the names that layerOf looks for.
var usualLayers = []string{"control", "abilities", "setting", "adjusting"}

// layerOf is the layer that is named, or else the usual one for such a change. If the ruleset
// has no layer of that name, what sets a stat goes first and what adjusts it last.
func (x context) layerOf(c change, class *syntax.Name) int {
	layers := x.program.Layers
	if class != nil {
		if x.noteWordUse(*class, wordLayer, nil); !slices.Contains(layers, class.Text) {
			x.unknown(*class, wordLayer, slices.Clone(layers), "")
		}
		return max(slices.Index(layers, class.Text), 0)
	}
	usual, fallback := "setting", max(slices.Index(layers, "setting"), 0)
	switch {
	case c.operator != "=":
		usual, fallback = "adjusting", len(layers)-1
	case c.field == nil:
		usual = "control"
	case c.field.Keyword || c.field == x.program.Core.Blank:
		usual = "abilities"
	}
	if layer := slices.Index(layers, usual); layer >= 0 {
		return layer
	}
	return fallback
}

// inLayer applies the changes of one layer to each of the subjects. All values are worked out
// before any is set, so that two stats can be switched.
func (x context) inLayer(changes []change, layer int, subjects *model.Node, card *model.Local) *model.Node {
	at := subjects.Pos
	var values, stores []*model.Node
	for _, c := range changes {
		if c.layer != layer {
			continue
		}
		value := c.value
		if value.Mentions(card) {
			local := x.newLocal("", value.Type)
			values, value = append(values, let(local, value)), ref(at, local)
		}
		switch {
		case c.operator == "=":
		case c.field.Type.Shape == bc.Set:
			value = combine(map[string]model.Op{"+=": model.Union, "-=": model.Except}[c.operator], get(at, c.field, ref(at, card)), value)
		default:
			value = arithmetic(arithmeticOps[c.operator[:1]], value.Pos, get(at, c.field, ref(at, card)), value)
		}
		stores = append(stores, &model.Node{Op: model.Change, Pos: at, Field: c.field, Args: []*model.Node{ref(at, card), value}})
	}
	return loop(card, subjects, seq(at, append(values, stores...)...))
}

func layersOf(changes []change) (layers []int) {
	for _, c := range changes {
		layers = append(layers, c.layer)
	}
	slices.Sort(layers)
	return slices.Compact(layers)
}

// changed is the cards before `gets`.
func (x context) changed(e *syntax.Expr) *model.Node {
	if x.isSelector(e) {
		return x.fail(e.Pos, "quantifier", "say which: write 'each' for all of them, 'a' to choose one on the spot, or 'target' to choose one in advance")
	}
	return x.typed(unquantified(e), model.Of(bc.Object, x.kinds.card.Mask).As(bc.Set))
}
