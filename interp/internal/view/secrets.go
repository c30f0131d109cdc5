package view

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Secrecy is the name of the invariant that Secrets checks.
const Secrecy = "secrets"

// Swap is two cards that a player has not seen.
type Swap struct {
	Player int
	A, B   int64
	// InWords also compares the view, prompt and options as they are worded, which costs a
	// hundred times more than comparing the values behind them.
	InWords bool
}

// Secrets checks that a player cannot tell when two unseen cards change places. It keeps its
// storage between calls.
type Secrets struct {
	settled, swapped vm.Machine
	auditor          audit.Auditor
}

// Check tries one swap on copies of a game. The error is a *audit.Breach, or a *vm.Fault.
func (s *Secrets) Check(m *vm.Machine, swap Swap) error {
	asked := m.Status() == vm.Deciding && m.Decision().Player == swap.Player
	settled := m
	if len(m.Program.Layers) > 0 {
		settled = &s.settled
		settled.CopyFrom(m)
		if err := settled.Settle(); err != nil {
			return err
		}
	}
	s.swapped.CopyFrom(settled)
	s.swapped.AskChance = false
	sample.Swap(&s.swapped, swap.A, swap.B)
	update := s.swapped.Settle
	if asked {
		update = s.swapped.Reoffer
	}
	var cramp vm.Cramp
	if !cramp.Sound(update()) {
		return cramp.Err // no game can have come to this position
	}
	if sample.LooksAs(&s.swapped, settled, swap.Player) && !swap.InWords {
		return nil
	}
	// The values can differ in ways that the words do not show, as in the order of options.
	changed, err := difference(settled, &s.swapped, swap.Player)
	if changed == "" || err != nil || !cramp.Sound(s.auditor.Promises(&s.swapped)) {
		return cmp.Or(err, cramp.Err)
	}
	return &audit.Breach{Invariant: Secrecy, Message: fmt.Sprintf("%s has seen neither %s nor %s, but swapping them changes its %s",
		bytecode.PlayerName(int64(swap.Player)), whereabouts(m, swap.A), whereabouts(m, swap.B), changed)}
}

// CheckAll tries every swap for every player, and each card in words at least once.
func (s *Secrets) CheckAll(m *vm.Machine) error {
	for player := 1; player <= m.Seats(); player++ {
		unseen, worded := sample.Unseen(nil, m, player), map[int64]bool{}
		for i, a := range unseen {
			for _, b := range unseen[:i] {
				if !sample.Swappable(m, a, b) {
					continue
				}
				if err := s.Check(m, Swap{player, a, b, !worded[a] || !worded[b]}); err != nil {
					return err
				}
				worded[a], worded[b] = true, true
			}
		}
	}
	return nil
}

func whereabouts(m *vm.Machine, ref int64) string {
	judge := wording.Reader{Program: m.Program}
	return judge.Object(m.Look(ref)) + " in " + judge.Zone(m.ZoneOf(ref), m.Look(m.Link(ref)))
}

// difference names what a player reads differently in two settled games, if anything.
func difference(a, b *vm.Machine, player int) (string, error) {
	reader := wording.Reader{Program: a.Program, Seats: 1 << player}
	if a.Status() == vm.Deciding && a.Decision().Player == player {
		// Without a log, the values in a question are not worked out.
		if b.Status() != vm.Deciding || b.Decision().Player != player || a.Prompt() != b.Prompt() || a.Logs() && reader.Prompt(a) != reader.Prompt(b) {
			return "prompt", nil
		}
		if !slices.EqualFunc(reader.Options(a), reader.Options(b), func(x, y wording.Option) bool { return x.Text == y.Text && x.Card == y.Card }) {
			return "options", nil
		}
	}
	first, err := Of(a, reader)
	if err != nil {
		return "", err
	}
	var cramp vm.Cramp
	if second, err := Of(b, reader); !cramp.Sound(err) || !reflect.DeepEqual(first, second) {
		return "view", cramp.Err
	}
	return "", nil
}
