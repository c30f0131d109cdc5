package lint

import (
	"github.com/fuda/fuda/dsl/internal/model"
)

var oneOpponent = Check{
	Code: "one-opponent",
	Doc: `A trigger, a replacement or a prohibition that watches 'opponent' in a game for more than two. That is only
the next opponent, and 'opponents' is any of them.

An effect on 'opponent' is not reported, since only its author knows whether it should hit one or all.`,
	Run: func(p *Pass) {
		if p.Program.MaxPlayers <= 2 {
			return
		}
		for _, a := range p.Live.Abilities {
			if a.Event == nil {
				continue
			}
			a.Match.Walk(func(n *model.Node) {
				if n.Op == model.Call && n.Func.Name == "opponent" && !isOwn(n.Func.Pos) {
					p.Warnf(n.Pos, "with %d players this watches only the next opponent; write 'opponents' for any of them, or 'next(you)' if one is meant", p.Program.MaxPlayers)
				}
			})
		}
	},
}
