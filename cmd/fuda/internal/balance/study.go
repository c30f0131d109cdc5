// Package balance studies a game with no set-up: it trains bots, plays them, and says what it finds.
//
// All the work is counted in games, as shares of one number, so a seed gives the same report on every machine.
// A second bot, trained from another seed, looks again at each finding: what only one bot finds may be its habit.
package balance

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/interp/train"
)

// The names of the bots that a study trains.
const (
	Trained = "trained"
	second  = "second"
)

// Study is what to look at.
type Study struct {
	Program *dsl.Program
	// Options describes the main batch, whose Games may be 0. If it names no bots, one is trained.
	Options sim.Options
	// Edit compiles the game with one stat of a card changed.
	Edit func(card, stat string, value int64) (*dsl.Program, error)
	// Step is told what comes next, and returns what to tell of its progress. That may be nil.
	Step func(what string) (progress func(played, planned int))
}

// Report is what a study has found.
type Report struct {
	Findings []Finding `json:"findings"`
	// Players are the rows and the columns of Table, which has each one's win rate against each other.
	Players []string          `json:"players"`
	Table   [][]*sim.Estimate `json:"table"`
	// Games counts all that were played, in training and trials too.
	Games int `json:"games"`
}

// The main batch is a share of what `fuda train` would play. The rest are multiples of that batch.
const (
	batchesInBudget = 6
	mostGames       = 20_000
	firstTraining   = 3
	trials          = 4
)

type study struct {
	Study
	ctx    context.Context
	report Report
}

// Prepare settles the main batch, and trains its bot.
func (s *Study) Prepare(ctx context.Context) error {
	o := &s.Options
	o.SwapSeats, o.Trials = true, cmp.Or(o.Trials, trials)
	if o.Games == 0 {
		budget, err := train.Budget(ctx, s.Program, o.Setup)
		if err != nil {
			return err
		}
		o.Games = min(max(budget/batchesInBudget, 100), mostGames)
	}
	if len(o.Bots) == 0 {
		o.Bots = []string{Trained}
		if err := s.train(ctx, Trained, o.Seed, firstTraining*o.Games); err != nil {
			return err
		}
	}
	few := *o
	few.Games, few.Trials, few.Shard = min(o.Games, 24), sim.NoTrials, sim.Shard{}
	lengths, err := sim.Run(ctx, s.Program, few)
	o.LeadAt = int(lengths.Length.Mean/3) + 1
	return err
}

func (s *Study) train(ctx context.Context, name string, seed uint64, games int) error {
	options := train.Options{Setup: s.Options.Setup, Games: games, Jobs: s.Options.Jobs, Progress: s.Step("training the bot '" + name + "'")}
	options.Seed = seed
	result, err := train.Run(ctx, s.Program, options)
	if err != nil {
		return err
	}
	if s.Options.Named == nil {
		s.Options.Named = map[string]*interp.Bot{}
	}
	s.Options.Named[name], err = interp.ReadBot(result.Bot)
	return err
}

// Judge looks into the result of the main batch, which must be whole.
func (s *Study) Judge(ctx context.Context, main sim.Result) (Report, error) {
	st := &study{Study: *s, ctx: ctx}
	st.Options.Games, st.Options.LeadAt = main.Settings.Games, 0
	st.count(main)
	if st.Options.Bots[0] == Trained {
		st.report.Games += firstTraining * st.Options.Games
	}
	suspects := suspectsIn(main)
	again, err := st.secondOpinion(suspects)
	if err != nil {
		return Report{}, err
	}
	st.find(seatFinding(main, again))
	st.find(deckFinding(main, again))
	for i := range suspects {
		if err := st.judgeCard(&suspects[i], again); err != nil {
			return Report{}, err
		}
	}
	if len(suspects) == 0 && len(main.Cards) > 0 {
		st.find(&Finding{Topic: aboutCards, Text: "No card stands out as too good or too poor.", Sure: noneFound(main)})
	}
	st.find(leadFinding(main))
	err = st.tournament()
	return st.report, err
}

func (s *study) find(f *Finding) {
	if f != nil {
		s.report.Findings = append(s.report.Findings, *f)
	}
}

func (s *study) count(result sim.Result) {
	s.report.Games += result.Games
	for _, card := range result.Cards {
		s.report.Games += int(card.Barred.Pairs + card.Forced.Pairs)
	}
}

func (s *study) play(what string, program *dsl.Program, options sim.Options) (sim.Result, error) {
	options.Progress = s.Step(what)
	result, err := sim.Run(s.ctx, program, options)
	s.count(result)
	return result, err
}

// secondOpinion plays on other seeds, so that a card which chance has made a suspect is not helped by it again.
func (s *study) secondOpinion(suspects []suspect) (sim.Result, error) {
	options := s.Options
	options.Seed++
	if err := s.train(s.ctx, second, options.Seed, options.Games); err != nil {
		return sim.Result{}, err
	}
	s.report.Games += options.Games
	options.Named, options.Bots, options.Games, options.Trials = s.Options.Named, []string{second}, options.Games/2+1, 2
	options.Tried = []string{}
	for _, suspect := range suspects {
		options.Tried = append(options.Tried, suspect.Name)
	}
	return s.play("playing the bot 'second'", s.Program, options)
}

// mostStrategies bounds the table, whose cost grows with the square.
const mostStrategies = 8

// tournament gives every seat the first deck, so that only the players differ.
func (s *study) tournament() error {
	strategies := s.Program.Strategies()
	players := []string{s.Options.Bots[0], second}
	for _, name := range append(strategies[:min(len(strategies), mostStrategies)], "random") {
		if !slices.Contains(players, name) {
			players = append(players, name)
		}
	}
	options := s.Options
	options.Trials, options.Games = sim.NoTrials, min(max(options.Games/16, 40), 400)
	probe, err := sim.Run(s.ctx, s.Program, sim.Options{Setup: options.Setup})
	seats := probe.Settings.Players
	if err != nil || seats < 2 {
		return err
	}
	if decks := probe.Settings.Decks; len(decks) == seats {
		options.Decks = slices.Repeat(decks[:1], seats)
	}
	s.report.Players, s.report.Table = players, make([][]*sim.Estimate, len(players))
	for row := range players {
		s.report.Table[row] = make([]*sim.Estimate, len(players))
	}
	for row, one := range players {
		for column, others := range players {
			if row == column || s.report.Table[row][column] != nil {
				continue
			}
			options.Bots = []string{one, others}
			result, err := s.play(fmt.Sprintf("playing '%s' against '%s'", one, others), s.Program, options)
			if err != nil {
				return err
			}
			s.report.Table[row][column] = &result.Bots[0].WinRate
			if seats == 2 {
				s.report.Table[column][row] = &result.Bots[1].WinRate
			}
		}
	}
	s.find(skillFinding(s.report, seats))
	return nil
}
