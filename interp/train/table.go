package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/bot"
	"github.com/fuda/fuda/interp/internal/learn"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// table is the game that is being learnt.
type table struct {
	program *dsl.Program
	setup   interp.Setup
	players int
	decks   []string
	code    *bytecode.Program
	// longest is where a game is cut off, and lost by all.
	longest int
}

func newTable(program *dsl.Program, setup interp.Setup) (*table, error) {
	m, err := seating.Set(program, setup.Players, setup.Decks, setup.Params)
	if err != nil {
		return nil, err
	}
	t := &table{program: program, setup: setup, players: m.Seats(), code: m.Program}
	t.decks, err = seating.DeckNames(m.Program, t.players, setup.Decks)
	return t, err
}

// player plays games one after another in the same storage.
type player struct {
	game     vm.Machine
	random   rand.PCG
	lister   bot.Lister
	memories [bytecode.MaxPlayers + 1]vm.Memory
	starts   map[start]*vm.Machine
}

type start struct {
	code     *bytecode.Program
	rotation int
}

// play plays a game, from its start again if it needs more room. It returns the game's length.
func (p *player) play(t *table, number int, begin func(), choose func(vm.Memory) (int, error)) (length int, err error) {
	err = seating.WithRoom(t.program, t.code, func(code *bytecode.Program) error {
		begin()
		err := p.open(t, code, number)
		for length = 0; err == nil && length < t.longest && p.game.Status() == vm.Deciding; length++ {
			memory, option := &p.memories[p.game.Decision().Player], 0
			if p.game.Decision().Options > 1 {
				if option, err = choose(*memory); err != nil {
					break
				}
			}
			memory.Note(p.game.Gist(option))
			err = p.game.Choose(option)
		}
		return err
	})
	return length, err
}

func (p *player) open(t *table, code *bytecode.Program, number int) error {
	key := start{code: code}
	if len(t.decks) == t.players {
		key.rotation = number % t.players
	}
	if p.starts[key] == nil {
		decks := slices.Concat(t.decks[key.rotation:], t.decks[:key.rotation])
		m, err := seating.SetIn(t.program, code, t.players, decks, t.setup.Params)
		if err != nil {
			return err
		}
		if p.starts == nil {
			p.starts = map[start]*vm.Machine{}
		}
		p.starts[key] = m
	}
	// The stream keeps these games apart from those that sim plays with the same seed.
	p.random = vm.Generator(t.setup.Seed, 1<<62+uint64(number))
	p.game.CopyFrom(p.starts[key])
	p.game.Seed(p.random.Uint64(), 0)
	for seat := range p.memories {
		p.memories[seat] = vm.Memory{Bought: p.memories[seat].Bought[:0]}
	}
	return p.game.Start(0)
}

// learnFrom plays one game by a policy, and returns each seat's result.
func (p *player) learnFrom(t *table, number int, policy *learn.Policy, lesson *learn.Lesson) (results [bytecode.MaxPlayers + 1]float32, err error) {
	m := &p.game
	_, err = p.play(t, number, lesson.Begin, func(memory vm.Memory) (int, error) {
		options := p.lister.Distinct(m)
		if len(options) == 1 {
			return options[0], nil
		}
		return lesson.Choose(policy, m, memory, options, &p.random)
	})
	for seat := 1; seat <= t.players && err == nil && m.Status() == vm.Over; seat++ {
		results[seat] = resultOf(m, seat)
	}
	return results, err
}

// resultOf is 1 for a win. Where nobody has won, a score is still better than none, since a game that all win or
// lose together is seldom won by a beginner.
func resultOf(m *vm.Machine, seat int) float32 {
	const goodScore = 10
	switch score := float32(m.Score(seat)); {
	case m.Winners() != 0:
		return float32(m.Winners() >> seat & 1)
	case score > 0:
		return score / (score + goodScore)
	case m.LostByAll() || m.Seats() == 1:
		return 0
	}
	return 0.25 / float32(m.Seats())
}

// The survey plays random games until it has had so many of them, or of decisions.
const surveyGames, surveyDecisions = 200, 200_000

// budget is the default number of real choices to learn from, which take nearly all the time.
const budget, mostGames = 10_000_000, 200_000

// survey finds the features, where to cut a game off, and the default number of games.
func (t *table) survey(ctx context.Context) (policy *learn.Policy, games int, err error) {
	var (
		p                  player
		survey             learn.Survey
		lengths            []int
		decisions, choices int
	)
	t.longest = surveyDecisions / 4
	for ; games < surveyGames && decisions < surveyDecisions && ctx.Err() == nil; games++ {
		length, err := p.play(t, games, func() {}, func(memory vm.Memory) (int, error) {
			choices++
			return p.game.Pick(&p.random), survey.Note(&p.game, memory)
		})
		if err != nil {
			return nil, 0, err
		}
		decisions, t.code = decisions+length, p.game.Program
		if length < t.longest {
			lengths = append(lengths, length)
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, 0, ctx.Err()
	case choices == 0:
		return nil, 0, errors.New("no seat of this game ever has a choice, so there is nothing to learn")
	case lengths == nil:
		return nil, 0, errors.New("no game of random play ends, so there is nothing to learn from; see 'fuda sim'")
	}
	slices.Sort(lengths)
	t.longest = max(3*lengths[len(lengths)*9/10], 500)
	return survey.Policy(t.code), min(max(budget*games/choices, 10*gamesPerRound), mostGames), nil
}
