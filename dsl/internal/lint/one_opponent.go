package lint

import (
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
)

var oneOpponent = Check{
	Code: "one-opponent",
	Doc: `A trigger, a replacement or a prohibition that watches 'opponent' in a game for more than two. That is only
the next opponent, and 'opponents' is any of them.

An effect on 'opponent' is not reported, since only its author knows whether it should hit one or all.`,
	Run: func(p *Pass) {
		if p.MaxPlayers <= 2 {
			return
		}
		watch := func(n typed.Node) {
			if call, ok := n.(*typed.Call); ok && call.Def.Name == "opponent" && !isOwn(call.Def.Pos) {
				p.Warnf(n.Pos(), "with %d players this watches only the next opponent; "+
					"write 'opponents' for any of them, or 'next(you)' if one is meant", p.MaxPlayers)
			}
		}
		for _, a := range p.Listening {
			if a.Pattern == nil {
				continue
			}
			for _, test := range code.Match(a) {
				code.Walk(test, watch)
			}
		}
	},
}
