package table

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
)

// proposal is a change that waits for the people at other screens to agree. Any move drops it.
type proposal struct {
	// number tells it from an earlier one, which a slow click may be meant for.
	number int
	by     role
	text   string
	// missing has the screens that have yet to agree.
	missing map[role]bool
	apply   func(*Table) error
}

// propose makes a change at once if nobody plays at another screen.
func (t *Table) propose(by *screen, text string, apply func(*Table) error) error {
	g, missing := t.game, map[role]bool{}
	for _, seat := range g.match.People() {
		if g.Seats[seat].Joined {
			missing[role(seat)] = true
		} else if !g.Seats[seat].Away {
			missing[forHost] = true
		}
	}
	delete(missing, by.role)
	if len(missing) == 0 {
		return apply(t)
	} else if g.proposal != nil {
		return refuse(g.say().Say("Another request is waiting for an answer."))
	}
	g.proposals++
	g.proposal = &proposal{g.proposals, by.role, text, missing, apply}
	return nil
}

// consent is an answer to a proposal. Whoever made it can say no, to withdraw it.
func (t *Table) consent(r request) error {
	g, p := t.game, t.game.proposal
	switch own := r.screen.role; {
	case p == nil || p.number != r.Number:
		return g.stale()
	case !p.missing[own] && (r.Yes || own != p.by):
		return g.forbidden()
	case !r.Yes:
		if own != p.by {
			g.announce(g.say().Say("{seat} says no.", g.screenName(own)))
		}
		g.proposal = nil
		return nil
	}
	delete(p.missing, r.screen.role)
	if len(p.missing) > 0 {
		return nil
	}
	g.proposal = nil
	return p.apply(t)
}

func (g *game) screenName(r role) string {
	if r != forHost {
		return g.name(int(r))
	} else if people := g.shared.People(); len(people) == 1 {
		return g.name(people[0])
	}
	return g.say().Say("The host")
}

func (g *game) missingNames() (names []string) {
	for _, r := range slices.Sorted(maps.Keys(g.proposal.missing)) {
		names = append(names, g.screenName(r))
	}
	return names
}

func (t *Table) undo(r request) error {
	g := t.game
	steps, err := g.match.UndoPoint(r.actor)
	if err != nil {
		return err
	}
	return t.propose(r.screen, g.say().Say("{seat} asks to take back their last move.", g.name(r.actor)),
		goTo(steps, g.say().Say("{seat} took back a move.", g.name(r.actor))))
}

func goTo(steps int, notice string) func(*Table) error {
	return func(t *Table) error {
		g := t.game
		if err := g.match.GoTo(steps); err != nil {
			return err
		}
		g.jumped()
		g.announce(notice)
		return nil
	}
}

// rematch deals again to the same people, with the same links.
func (t *Table) rematch(r request) error {
	g := t.game
	if !g.played().Over() {
		return g.stale()
	}
	text := g.say().Say("{seat} asks for a rematch.", g.screenName(r.screen.role))
	return t.propose(r.screen, text, func(t *Table) error {
		again, err := g.played().Restart(NewSeed())
		if err != nil {
			return err
		}
		g.match.Restart(again)
		g.Notices, g.touched = nil, false
		for i := range g.Seats {
			g.Seats[i].Seen = false
		}
		g.jumped()
		g.shared.HandTo(match.Nobody)
		if g.Judge {
			g.announce(g.say().Say("The host can see every hidden card."))
		}
		return nil
	})
}
