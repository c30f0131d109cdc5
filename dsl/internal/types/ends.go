package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// ends checks the `until` and `while` of a lasting effect. They see the names of the place where
// the effect is made.
func (x context) ends(written []syntax.Modifier) (ends []*typed.End) {
	x = x.purely("the end of an effect")
	for _, m := range written {
		end := &typed.End{Site: typed.At(m.Pos)}
		switch {
		case m.Until != nil:
			x.until(end, m.Until)
		case m.While != nil:
			end.Test, end.Text = x.test(m.While), "while "+m.While.String()
			end.Needs = cardsRead(end.Test)
			x.program.Phrases.Note(end.Text, bc.Message("while its condition holds"))
		default:
			continue
		}
		ends = append(ends, end)
	}
	return ends
}

// departures are the library's events that say that a card is no longer where it was.
var departures = []string{"move", "leave"}

func (x context) until(end *typed.End, written *syntax.Until) {
	p := x.pattern(&written.Pattern, bc.RoleForbid)
	end.Pattern, end.Test, end.Text = p.Pattern, p.inside.test(written.Condition), "until "
	if written.Next {
		end.Text += "next "
	}
	end.Text += bc.Spaced(written.Pattern.String())
	if written.Condition != nil {
		end.Text += " if " + written.Condition.String()
	}
	if p.Event != nil {
		x.program.Phrases.Note(end.Text, bc.Message("until {event}"), x.program.Moment(end.Pattern))
	}
	if p.Event == nil || !bc.InLibrary(p.Event.Pos.Filename) || !slices.Contains(departures, p.Event.Name) {
		return
	}
	// The card may have left before the effect is made, or be deleted with no event.
	if len(p.Args) == 1 && p.Args[0].Param == p.Event.Subject && end.Test == nil {
		if card := p.Args[0].Value; localIn(card) != nil && card.Type().Is(bc.Object) {
			end.Needs = []typed.Expr{card}
		}
	}
}

// cardsRead lists the named cards whose stats a condition reads. Once one has gone, its last known
// values would keep the condition true for ever.
func cardsRead(test typed.Expr) (cards []typed.Expr) {
	inner := map[*typed.Local]bool{}
	typed.Inspect(test, func(n typed.Node) bool {
		var card typed.Expr
		switch n := n.(type) {
		case *typed.Get:
			card = n.Of
		case *typed.Property:
			card = n.Of
		case *typed.Is:
			card = n.X
		case *typed.IsKind:
			card = n.X
		case *typed.Call:
			if len(n.Args) == 1 && n.Def.Name != "exists" {
				card = n.Args[0]
			}
		case *typed.Where:
			inner[n.Each] = true
		case *typed.Builtin:
			inner[n.Each] = true
		case *typed.Past:
			return false
		}
		if local := localIn(card); local != nil && !inner[local] && card.Type().Is(bc.Object) {
			cards = append(cards, card)
		}
		return true
	})
	return cards
}
