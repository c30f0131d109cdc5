package approx

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (j *Judge) collection(n *model.Node) Value {
	switch n.Op {
	case model.Place, model.Family:
		return Value{Lo: 1, Hi: 1, Bits: 1 << n.Zone.ID, Kinds: all}
	case model.All:
		return j.objects(n.Type, all)
	case model.InPlay:
		return j.objects(n.Type, j.world.InPlay)
	case model.Everywhere:
		return j.objects(n.Type, 1<<n.Zone.ID)
	case model.Contents, model.End:
		v := j.objects(n.Type, j.eval(n.Args[0]).Bits)
		if place := n.Args[0]; place.Op == model.Place && place.Zone.Capacity > 0 {
			v.Hi = min(v.Hi, int64(place.Zone.Capacity))
		}
		return v
	case model.Union, model.Otherwise:
		a, b := j.marked(j.eval(n.Args[0])), j.marked(j.eval(n.Args[1]))
		v := a.Join(b).some()
		if n.Op == model.Union {
			v.Lo, v.Hi = max(a.Lo, b.Lo), min(a.Hi+b.Hi, most)
		}
		return v
	case model.Intersect:
		return j.eval(n.Args[0]).among(j.eval(n.Args[1])).some()
	case model.Except:
		return j.eval(n.Args[0]).some()
	case model.Filter:
		return j.filter(n)
	case model.Collect:
		return j.collect(n)
	case model.Choose:
		if v := j.eval(n.Args[1]); !isNumber(n.Type) {
			return v.member(n.Type).some()
		}
	}
	return Any(n.Type)
}

// marked notes that a collection lacks the subject, before a union blurs the reason.
func (j *Judge) marked(v Value) Value {
	v.lacksSubject = v.lacksSubject || j.subject != nil && v.Hi > 0 && !j.holdsSubject(v)
	return v
}

func (j *Judge) objects(t model.Type, zones uint64) Value {
	there := Value{Hi: most, Bits: zones, Kinds: all}
	if j.scope == TheseCards {
		there.Kinds = j.world.kindsIn(zones)
	}
	return Any(t).among(there)
}

func (j *Judge) filter(n *model.Node) Value {
	from, test := j.eval(n.Args[0]), n.Args[1]
	if from.False() {
		return no
	}
	if j.subject != nil && n.Type.Base == bc.Object && j.holdsSubject(from) {
		j.Bind(n.Local, OneOf(j.subject).among(from))
		from.lacksSubject = j.size(test).False()
	}
	j.Bind(n.Local, from.member(n.Type))
	if j.size(test).False() {
		return no
	}
	switch {
	case test.Op == model.IsKind && test.Args[0].Op == model.LocalRef && test.Args[0].Local == n.Local:
		from = from.among(Value{Hi: most, Bits: all, Kinds: uint64(test.Int)})
	case test.Op == model.Eq && test.Args[0].Is(bc.DefinitionOf) && test.Args[0].Args[0].Local == n.Local:
		named := j.eval(test.Args[1])
		from = from.among(Value{Hi: most, Bits: all, Kinds: named.Kinds, Card: named.Card})
	}
	return from.some()
}

func (j *Judge) collect(n *model.Node) (v Value) {
	if n.Type.Shape == bc.List && !slices.ContainsFunc(n.Args, func(item *model.Node) bool { return item.Op != model.Const }) {
		items := make([]int64, len(n.Args))
		for i, item := range n.Args {
			items[i] = item.Int
		}
		return j.world.list(n.Type, items)
	}
	for _, item := range n.Args {
		v = v.Join(j.eval(item))
	}
	if isNumber(n.Type.Member()) || n.Type.Shape == bc.List { // a list keeps none as a member
		return Any(n.Type)
	}
	v.Hi *= int64(len(n.Args))
	return v.some()
}
