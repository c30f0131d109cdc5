package sim

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/fuda/fuda/interp/internal/bot"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
)

var (
	errStopped  = errors.New("stopped")
	errTooHasty = errors.New("a game that does not end is reported from its past")
)

// isExamined says which deals the cards' lifts rest on. Watching every draw slows a short game by a third.
func isExamined(deal int) bool { return deal < 10_000 || deal%16 == 0 }

// player plays one side's games for one worker.
type player struct {
	_ [cacheLine]byte
	tally
	ctx      context.Context
	game     vm.Machine
	random   rand.PCG
	entrants []*bot.Bot
	history  sample.History
	guesses  int64 // the moves of this game that had no search
	rooms    rooms
	hasty    bool // its playouts keep no last known values, until one fails
	last     outcome
	paths    *paths // nil unless the game may be small

	luck        luck
	sales       []perCard[sale] // by seat
	restriction restriction
	trials      []restriction
	novelty     novelty
	leader      int // from 1, or 0
	judged      vm.Machine
	endless     int // the games that were
	// choices, if it is not nil, gets those of the game.
	choices []int
	_       [cacheLine]byte
}

func newPlayer(ctx context.Context, s *side) *player {
	p := &player{tally: newTally(s), ctx: ctx, rooms: newRooms(s), sales: perCards[sale](s, s.settings.Players)}
	p.luck = newLuck(&p.game, s)
	p.novelty.seen = map[[3]int64]bool{}
	for _, spec := range s.specs {
		entrant := bot.New(spec)
		entrant.History, p.entrants = &p.history, append(p.entrants, entrant)
	}
	return p
}

// play plays a game and counts it, unless the run is stopped first.
func (p *player) play(deal, rotation int) (finished bool) {
	if known := p.paths.follow(rotation, p.seedOf(deal)); known != nil {
		p.decisions += int64(known.length)
		p.count(known, deal, rotation)
		return true
	}
	var length int
	err := p.rooms.play(rotation, func(start *vm.Machine) (err error) {
		if length, err = p.playFrom(start, deal, rotation); err != nil && p.hasty {
			p.hasty = false
			length, err = p.playFrom(start, deal, rotation)
		}
		return err
	})
	if err == errStopped {
		return false
	}
	p.decisions, p.unsearched = p.decisions+int64(length), p.unsearched+p.guesses
	if err != nil {
		failure := Failure{deal*p.settings.rotations() + rotation + 1, err.Error()}
		p.countFailure(failure)
		if _, endless := errors.AsType[*endlessError](err); endless {
			p.endless++
			p.onEndless(failure)
		}
		return false
	}
	p.last.read(&p.game, length, p.luck.game)
	p.count(&p.last, deal, rotation)
	p.countSales(p.sales, rotation)
	if p.paths != nil && !p.paths.keep(rotation, &p.last) {
		p.paths = nil
	}
	if p.leader != 0 {
		p.lead.Games, p.lead.Wins = p.lead.Games+1, p.lead.Wins+int(p.game.Winners()>>p.leader&1)
	}
	p.tryCards(deal, rotation)
	return true
}

func (p *player) count(game *outcome, deal, rotation int) {
	p.countGame(game, rotation)
	p.countUses(game, rotation)
	if isExamined(deal) {
		p.countLuck(game, rotation)
	}
}

func (p *player) playFrom(start *vm.Machine, deal, rotation int) (length int, err error) {
	err = p.open(start, deal)
	switch {
	case err != nil:
	case p.playsOut() && p.choices == nil && p.paths == nil:
		length, err = p.game.PlayOut(&p.random, p.maxDecisions)
	default:
		length, err = p.playStepwise(rotation, p.maxDecisions)
	}
	switch {
	case err != nil:
		return length, err
	case p.game.Status() != vm.Deciding:
		return length, p.last.measure(&p.game)
	case p.hasty:
		return length, errTooHasty
	case length < p.maxDecisions:
		return length, p.giveUp(rotation, 0)
	}
	return length, p.giveUp(rotation, length)
}

// playsOut reports whether the games can be played without a stop at each decision.
func (s *side) playsOut() bool { return s.allRandom && !s.market.exists && s.leadAt == 0 }

// playStepwise stops early if the game goes stale.
func (p *player) playStepwise(rotation, limit int) (length int, err error) {
	for ; err == nil && length < limit && p.game.Status() == vm.Deciding; length++ {
		if p.ctx.Err() != nil {
			return length, errStopped
		}
		if p.novelty.stale >= hopelessStale && p.novelty.stale >= p.staleLimit() {
			break
		}
		if length+1 == p.leadAt {
			p.leader = p.findLeader()
		}
		var option int
		if option, err = p.choose(rotation, length+1); err != nil {
			return length + 1, err
		}
		if p.staleLimit != nil {
			p.novelty.note(&p.game, option)
		}
		if p.choices != nil {
			p.choices = append(p.choices, option)
		}
		err = p.game.Choose(option)
	}
	return length, err
}

// findLeader returns 0 if the best are level, or the evaluation fails.
func (p *player) findLeader() (leader int) {
	p.judged.CopyFrom(&p.game)
	best := int64(math.MinInt64)
	for seat := 1; seat <= p.settings.Players; seat++ {
		switch points, err := p.judged.Evaluate(seat); {
		case err != nil:
			return 0
		case points > best:
			leader, best = seat, points
		case points == best:
			leader = 0
		}
	}
	return leader
}

// open runs a game up to the first decision of a seat.
func (p *player) open(start *vm.Machine, deal int) error {
	if !p.allRandom {
		p.game.CopyFrom(start)
		p.game.Seed(p.seedOf(deal), chanceStream)
		p.history.Begin(&p.game)
		p.history.Note(sample.Step{Act: sample.Start})
		p.novelty.begin()
	}
	p.guesses, p.leader, p.game.Draws, p.game.Dice = 0, 0, nil, nil
	p.luck.begin()
	if p.paths != nil {
		p.game.Dice = p.paths.begin()
	}
	if (isExamined(deal) || p.paths != nil) && p.restriction.seat == 0 {
		p.game.Draws = &p.luck
	}
	for seat := range p.sales {
		p.sales[seat].clear()
	}
	p.game.CopyFrom(start)
	p.game.Writer().Hurry(p.hasty)
	if p.allRandom {
		p.game.Writer().CollectSeldom()
	}
	return p.begin(&p.game, &p.random, deal)
}

// choose asks the seat's bot, whose option must then be taken. Decisions count from 1.
func (p *player) choose(rotation, decision int) (int, error) {
	seat := p.game.Decision().Player
	entrant := p.entrants[p.entrant(seat-1, rotation)]
	entrant.Barred = 0
	if p.restriction.seat == seat {
		entrant.Barred = p.restriction.barred
	}
	before := p.random
	option, err := entrant.Choose(&p.game, &p.random)
	p.paths.notePick(before, p.random)
	option = p.noteSales(option, decision)
	if !p.allRandom {
		step := sample.Choice(&p.game, option)
		step.Gist = p.game.Gist(option)
		p.history.Note(step)
	}
	if entrant.Unsearched {
		p.guesses++
	}
	return option, err
}
