package vm

import (
	"errors"
	"fmt"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Fault is a run-time error. After one, the machine must be restored from a copy.
type Fault struct {
	Site    bc.Site
	Message string
	Cause   state.Cause
	// Secret says that the line may be that of a card which some player does not know.
	Secret bool

	program *bc.Program
	needs   *bc.Capacity
}

func (f *Fault) Error() string {
	return fmt.Sprintf("%s:%d:%d: error: %s", f.Site.File, f.Site.Line, f.Site.Col, f.Message)
}

// Roomier returns, if an error is only that a game has outgrown its program, the program in which to
// play it again from the start. The same seed and choices give the same game there. Otherwise it
// returns nil and the error to report.
func Roomier(err error) (*bc.Program, error) {
	var fault *Fault
	if !errors.As(err, &fault) || fault.needs == nil {
		return nil, err
	}
	roomier, failed := fault.program.Rebuild(bc.Build{Capacity: *fault.needs, Reference: fault.program.Reference})
	if failed != nil {
		return nil, &Fault{Site: fault.Site, Cause: state.ByWork, Message: fmt.Sprintf("with room for more, this game would need more than %d words of memory", bc.MaxMemory)}
	}
	return roomier, nil
}

// Cramped reports whether an error is of the sort that Roomier mends. Whoever passes over a rule's
// failure, as a search does, must not pass over this.
func Cramped(err error) bool {
	fault, ok := errors.AsType[*Fault](err)
	return ok && fault.needs != nil
}

// Fit is for one who writes a list from outside the game. It fails as a rule would if the list is too long.
func (m *Machine) Fit(values int) (err error) {
	defer m.catch(&err)
	if values > m.layout.ListSize {
		m.NeedList(values)
	}
	return nil
}

// Cramp is for those who pass over failures. It keeps the first that must not be passed over.
type Cramp struct{ Err error }

// Sound reports whether there is no error.
func (c *Cramp) Sound(err error) bool {
	if err != nil && c.Err == nil && Cramped(err) {
		c.Err = err
	}
	return err == nil
}

func (m *Machine) catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *state.Failure:
		failed := m
		for failed.running != nil {
			failed = failed.running
		}
		failed.Writer().Hurry(false) // the message may read the past
		if thrown.Cause == state.ByRules && failed.Deriving() {
			thrown.Cause = state.ByEffect
		}
		card, secret := failed.cardInWords()
		message := thrown.Message + card + failed.chainInWords()
		*err = &Fault{failed.authorsSite(), message, thrown.Cause, secret, m.Program, thrown.Needs}
	default:
		panic(thrown)
	}
}

// authorsSite is the innermost running line outside the library: an author can mend only their own.
func (m *Machine) authorsSite() bc.Site {
	site := m.code.Sites[max(m.pc-1, 0)]
	for i := len(m.frames) - 1; i >= 0 && bc.InLibrary(site.File); i-- {
		if resume := m.frames[i].resume; resume > 0 && !bc.InLibrary(m.code.Sites[resume-1].File) {
			site = m.code.Sites[resume-1]
		}
	}
	return site
}

// cardInWords names the card whose ability is the innermost to run. Every player reads an error, so
// it keeps back the name of one that some of them do not know.
func (m *Machine) cardInWords() (words string, secret bool) {
	switch card := m.runningCard(); {
	case card == 0:
		return "", false
	case m.Facts(card).Known()&m.Everyone() != m.Everyone():
		return " (in an ability of a hidden card)", true
	default:
		return " (in an ability of " + m.Definition(card).Name.Text + ")", false
	}
}

func (m *Machine) runningCard() int64 {
	for _, call := range slices.Backward(m.frames) {
		if call.on == 0 {
			continue
		}
		at := slices.IndexFunc(m.Program.Abilities, func(a bc.AbilityInfo) bool {
			return a.Match == call.fn || a.Prepare == call.fn || a.Body == call.fn
		})
		if at < 0 {
			continue
		}
		info, holder := &m.Program.Abilities[at], call.on
		if info.Keyword.Words > 0 && (info.Item == 0 || call.fn == info.Match) {
			holder = m.Holder(holder)
		}
		if holder != 0 && !m.Definition(holder).IsCard {
			holder = m.Link(holder)
		}
		if holder != 0 && m.Definition(holder).IsCard {
			return holder
		}
	}
	return 0
}

func (m *Machine) tooManySteps() {
	if m.steps >= 0 {
		state.ByWork.Fail("calls are nested more than %d deep; this rule seems to set itself off without end", MaxCallDepth)
	}
	state.ByWork.Fail("more than %d steps without a decision; this seems to loop for ever", MaxSteps)
}
