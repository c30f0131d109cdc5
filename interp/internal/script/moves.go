package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/version1"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// A script must answer every real question. Only two things happen unasked: a question with
// one answer gets it, and seats decline at menus while that changes nothing, so that a move
// need not be preceded by everybody's `pass`. Before an `option` line they decline for as long
// as it takes, which keeps the fuzzer's scripts short. A menu with one option is such a question
// only on the way to a move that is made: it is where expectations look at the game.

// maxPasses bounds `pass until`, for a game that never ends.
const maxPasses = 10_000

// notOffered is a move that the game does not offer, as opposed to a broken script or rule.
type notOffered struct{ message string }

func (e *notOffered) Error() string { return e.message }

// settle lets chance decide until a seat is asked. A scripted outcome is used at the first
// chance that offers it.
func (r *runner) settle(err error) error {
	for steps := 0; err == nil && r.m.Status() == vm.Deciding && r.m.Decision().Player == 0; steps++ {
		if steps == maxPasses {
			return errors.New("chance decides again and again, and no seat is ever asked")
		}
		option := -1
		if len(r.chance) > 0 {
			option, err = r.find(r.chance[0].Answers[0])
		}
		if err == nil && option >= 0 {
			r.chance, err = r.chance[1:], r.m.Choose(option)
		} else if err == nil {
			err = r.m.Roll()
		}
	}
	r.m.Trace.Seal()
	if r.auditor != nil {
		err = r.compare(err)
	}
	if err == nil && r.auditor != nil {
		return r.auditor.Audit(r.m)
	}
	return err
}

func (r *runner) choose(option int) error {
	if r.m.Prompt().Menu {
		if r.menu = nil; option != r.decline() {
			r.menu = r.m.Clone()
		}
	}
	if r.auditor != nil {
		return r.settle(r.auditor.Choose(r.m, option))
	}
	return r.settle(r.m.Choose(option))
}

// cancel goes back to the menu where a seat took the action that is asking it questions.
func (r *runner) cancel(seat int) error {
	if !r.atQuestion() || r.menu == nil || r.menu.Decision().Player != seat || r.m.Decision().Player != seat {
		return fmt.Errorf("%s has no action to cancel: %s", bytecode.PlayerName(int64(seat)), r.describeDecision())
	}
	r.m, r.menu = r.menu, nil
	return nil
}

func (r *runner) concede(seat int) error {
	switch {
	case r.m.Status() == vm.Over:
		return errors.New("the game is over")
	case seat == 0 || !r.m.Playing(int64(seat)) || r.m.Conceded(seat):
		return errors.New("only a seat that is still in the game can concede")
	}
	r.menu = nil
	return r.settle(r.m.Concede(seat))
}

func (r *runner) describeDecision() string {
	if r.m.Status() == vm.Over {
		return "the game is over"
	}
	var options []string
	for _, option := range r.judge.Options(r.m) {
		options = append(options, option.Text)
	}
	return fmt.Sprintf("%s is asked '%s', with the options: %s", bytecode.PlayerName(int64(r.m.Decision().Player)), r.judge.Prompt(r.m), strings.Join(options, "; "))
}

func (r *runner) unscripted() error {
	return errors.New("this question has no answer in the script: " + r.describeDecision())
}

func (r *runner) atQuestion() bool { return r.m.Status() == vm.Deciding && !r.m.Prompt().Menu }

func (r *runner) forced() bool { return r.atQuestion() && r.m.Decision().Options == 1 }

func (r *runner) takeForcedChoices() error {
	for n := 0; r.forced() && n < maxPasses; n++ {
		if err := r.choose(0); err != nil {
			return err
		}
	}
	return nil
}

// decline returns the option that takes no action at the open menu, or -1.
func (r *runner) decline() int {
	if last := r.m.Decision().Options - 1; r.m.Status() == vm.Deciding && r.m.Prompt().Menu && r.m.Option(last).Group.Decline {
		return last
	}
	return -1
}

// passUntil declines at every menu. It stops early at a question, which the next step must answer.
func (r *runner) passUntil(done func() (bool, error)) error {
	for range maxPasses {
		option := 0
		if !r.forced() {
			if r.atQuestion() {
				return nil
			}
			if finished, err := done(); finished || err != nil {
				return err
			}
			if option = r.decline(); option < 0 {
				return errors.New("nobody can pass any further: " + r.describeDecision())
			}
		}
		if err := r.choose(option); err != nil {
			return err
		}
	}
	return fmt.Errorf("this has not happened after %d passes", maxPasses)
}

func (r *runner) move(step *bytecode.Step) error {
	for answers := step.Answers; len(answers) > 0; answers = answers[1:] {
		answers = r.numberFirst(answers)
		option, err := r.reach(step.Seat, answers[0], step.Kind == bytecode.StepMove)
		if err == nil {
			err = r.choose(option)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// numberFirst lets a move give a number, such as X, after the answers that the game asks for later.
func (r *runner) numberFirst(answers []bytecode.Answer) []bytecode.Answer {
	if !r.atQuestion() || r.m.Option(0).Group.Options.Type.Base != bytecode.Int {
		return answers
	}
	if option, err := r.find(answers[0]); option >= 0 || err != nil {
		return answers
	}
	for i, answer := range answers {
		if answer.Value.Type.Base == bytecode.Int {
			return slices.Concat(answers[i:i+1], answers[:i], answers[i+1:])
		}
		if answer.Action != 0 {
			break
		}
	}
	return answers
}

// reach goes on to the decision at which a seat can give an answer, and returns that option.
// moving says that the answer is to be given, and not only tried.
func (r *runner) reach(seat int, answer bytecode.Answer, moving bool) (int, error) {
	patient := moving && answer.Text != ""
	refusal, askedSeat := r.describeDecision(), false
	for n := 0; r.m.Status() == vm.Deciding && n < maxPasses; n++ {
		if r.m.Decision().Player == seat {
			if option, err := r.find(answer); option >= 0 || err != nil {
				return option, err
			}
			if !askedSeat || r.m.Decision().Options > 1 {
				refusal, askedSeat = r.describeDecision(), true
			}
		}
		option, events := r.decline(), len(r.m.Trace.Entries)
		forced := r.forced() || moving && r.m.Decision().Options == 1
		if forced {
			option = 0
		} else if r.atQuestion() && (r.m.Decision().Player != seat || answer.Action != 0) {
			return -1, r.unscripted()
		} else if option < 0 {
			break
		}
		before, chance := r.m.Clone(), r.chance
		if err := r.choose(option); err != nil {
			return -1, err
		}
		if !forced && !patient && slices.ContainsFunc(r.m.Trace.Entries[events:], r.noticeable) {
			r.m, r.chance = before, chance
			break
		}
	}
	return -1, &notOffered{"this is not offered: " + refusal}
}

// noticeable is false of an event that says nothing and is about no phase: it is only there to be watched.
// Nor is a change of score any event.
func (r *runner) noticeable(entry trace.Entry) bool {
	if entry.Kind != trace.Happened || entry.Info.Event == 0 || len(entry.Info.Words) > 0 {
		return entry.Kind != trace.Happened || !entry.Info.Score
	}
	return slices.ContainsFunc(entry.Info.Args, func(arg bytecode.Operand) bool { return arg.Type.Base == bytecode.Phase })
}

// find returns the first option that an answer describes, or -1.
func (r *runner) find(answer bytecode.Answer) (int, error) {
	if answer.Text != "" {
		options := r.judge.Options(r.m)
		if i := slices.Index(wording.Distinct(options), answer.Text); i >= 0 {
			return options[i].Number, nil
		}
		return version1.Find(r.m, answer.Text), nil // as the first release recorded it
	}
	wanted, err := r.probe(answer.Value)
	if err != nil {
		return -1, err
	}
	options := r.judge.Options(r.m)
	// A card that is offered itself comes before the items that it is the source of.
	isItem := func(o wording.Option) int {
		if option := r.m.Option(o.Number); option.Group.Options.Type.Base != bytecode.Object || r.judge.Program.Definitions[r.m.Look(option.Value).Definition].IsCard {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(options, func(a, b wording.Option) int { return isItem(a) - isItem(b) })
	for _, worded := range options {
		option := r.m.Option(worded.Number)
		group := option.Group
		value := r.m.Capture(group.Options.Type.Element(), []int64{option.Value})
		var fits bool
		switch {
		case answer.Label != "":
			fits = group.Label == answer.Label && group.Domain == bytecode.Labelled || r.label(value) == answer.Label
		case group.Action != answer.Action:
		case answer.Value.Func == 0:
			fits = true
		default:
			fits = group.Domain == bytecode.Values && r.matches(value, wanted)
		}
		if fits {
			return worded.Number, nil
		}
	}
	return -1, nil
}

// label is that of an ability, or of the item or effect that it has made.
func (r *runner) label(v state.Value) string {
	switch program := r.judge.Program; v.Type.Base {
	case bytecode.Ability:
		return program.Abilities[state.AbilityID(v.Members[0])].Label
	case bytecode.Object:
		if info := &program.Definitions[v.Sights[0].Definition]; !info.IsCard && len(info.Abilities) > 0 {
			return program.Abilities[info.Abilities[0]].Label
		}
	}
	return ""
}

// matches reports whether all that is wanted is among the members of a value, if that is a
// collection, and otherwise whether the value is among what is wanted.
func (r *runner) matches(value, wanted state.Value) bool {
	isWanted := func(i, j int) bool {
		if len(value.Sights) == 0 || value.Type.Base == bytecode.Zone || value.Type.Base == wanted.Type.Base && value.Type.Base == bytecode.Ability {
			return value.Type.Element() == wanted.Type.Element() && value.Members[i] == wanted.Members[j]
		}
		// A card stands for its abilities, and for itself in whatever zone.
		sight, member := value.Sights[i], wanted.Members[j]
		switch wanted.Type.Base {
		case bytecode.Definition:
			return int64(sight.Definition) == member || int64(sight.Source.Definition) == member
		case bytecode.Object:
			return sight.Ref == member || member != 0 && slices.Contains([]int64{r.m.Follow(sight.Ref), r.m.Follow(sight.Source.Ref)}, r.m.Follow(member))
		}
		return false
	}
	if wanted.Type.Shape == bytecode.Range {
		return value.Type.Base == bytecode.Int && value.Members[0] >= wanted.Members[0] && value.Members[0] <= wanted.Members[1]
	}
	found := 0
	for j := range wanted.Members {
		for i := range value.Members {
			if isWanted(i, j) {
				found++
				break
			}
		}
	}
	if value.Type.Shape == bytecode.One {
		return found > 0
	}
	return found == len(wanted.Members) && (found > 0 || len(value.Members) == 0)
}
