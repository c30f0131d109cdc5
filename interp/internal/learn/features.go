package learn

import (
	"fmt"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Features hold only what a seat's view does, and what it remembers of its own choices: the stats of the game
// and the players, the running phases, the size of each zone, and of the cards that the seat knows there, their
// names and the sums of their stats.

// fact names a feature within one program.
type fact struct {
	sort factSort
	side side
	// zone indexes the program's zones; index is a definition, a stat or a phase.
	zone, index int32
}

type factSort uint8

const (
	ofPhase factSort = iota
	ofStat
	ofSize
	ofCopies
	ofCardStat
	ofBought
)

type side uint8

const (
	nobodys side = iota
	mine
	theirs
	sides
)

func sideOf(player, seat int) side {
	switch player {
	case 0:
		return nobodys
	case seat:
		return mine
	}
	return theirs
}

func (f fact) name(p *bc.Program) string {
	whose, zone := [sides]string{"the", "my", "their"}[f.side], p.Zones[f.zone].Name.Text
	switch f.sort {
	case ofPhase:
		return "during " + p.Phases[f.index].Text
	case ofStat:
		return fmt.Sprintf("%s %s", whose, p.Stats[f.index].Name.Text)
	case ofSize:
		return fmt.Sprintf("size of %s %s", whose, zone)
	case ofCopies:
		return fmt.Sprintf("%q in %s %s", p.Definitions[f.index].Name.Text, whose, zone)
	case ofCardStat:
		return fmt.Sprintf("%s in %s %s", p.Stats[f.index].Name.Text, whose, zone)
	}
	return fmt.Sprintf("bought %q", p.Definitions[f.index].Name.Text)
}

// sight turns decisions of one program into features and keys.
type sight struct {
	program *bc.Program
	policy  *Policy
	byName  map[string]int32
	// columns has the feature of each fact that has been met, from 1, or -1 if the policy has none. It is by
	// sort, side and zone, and then by index.
	columns [][]int32
	// found, if it is set, gets each new fact as a feature.
	found func(name string) (column int32)

	numbers [][]number // by kind: the stats of cards that are numbers, or yes or no
	keys    keyNames
	settled vm.Machine
	raw     []float32
}

type number struct {
	*bc.Stat
	index int32
	key   uint64
	unit  float32
}

func (s *sight) bind(policy *Policy, program *bc.Program) {
	s.program, s.policy, s.byName = program, policy, map[string]int32{}
	for i, feature := range policy.Features {
		s.byName[feature.Name] = int32(i + 1)
	}
	s.columns = make([][]int32, int(ofBought+1)*int(sides)*len(program.Zones))
	s.numbers, s.keys = make([][]number, len(program.Kinds)), newKeyNames(program)
	for i := range program.Stats {
		stat := &program.Stats[i]
		onObjects := stat.Storage != bc.InGame && stat.Storage != bc.InPlayer
		for kind := range s.numbers {
			if onObjects && isNumber(stat.Type) && stat.Kinds.Has(kind) {
				unit := max(policy.Units[stat.Name.Text], 1)
				s.numbers[kind] = append(s.numbers[kind], number{stat, int32(i), hash("stat", stat.Name.Text), unit})
			}
		}
	}
}

func isNumber(t bc.Type) bool { return t.Shape == bc.One && (t.Base == bc.Int || t.Base == bc.Bool) }

func (n number) of(m *vm.Machine, card int64) float32 {
	if n.Storage == bc.InFlag {
		return float32(state.Truth(m.Flag(card, n.Index)))
	}
	return float32(m.Stored(card, n.Stat)[0])
}

func (s *sight) add(f fact, amount float32) {
	columns := &s.columns[(int(f.sort)*int(sides)+int(f.side))*len(s.program.Zones)+int(f.zone)]
	if int(f.index) >= len(*columns) || (*columns)[f.index] == 0 {
		s.meet(f, columns)
	}
	if column := (*columns)[f.index]; column > 0 {
		s.raw[column-1] += amount
	}
}

func (s *sight) meet(f fact, columns *[]int32) {
	*columns = append(*columns, make([]int32, max(int(f.index)+1-len(*columns), 0))...)
	name := f.name(s.program)
	column, known := s.byName[name]
	if !known && s.found != nil {
		column, known = s.found(name), true
		s.byName[name], s.raw = column, append(s.raw, make([]float32, int(column)-len(s.raw))...)
	}
	if !known {
		column = -1
	}
	(*columns)[f.index] = column
}

// look leaves the features in raw, as they are counted. It returns the game with its stats derived.
func (s *sight) look(policy *Policy, m *vm.Machine, memory vm.Memory) (*vm.Machine, error) {
	if s.program != m.Program || s.policy != policy {
		s.bind(policy, m.Program)
	}
	if m.Stale() && len(m.Program.Layers) > 0 {
		s.settled.CopyFrom(m)
		m = &s.settled
		if err := m.Settle(); err != nil {
			return nil, err
		}
	}
	s.raw = append(s.raw[:0], make([]float32, len(s.byName))...)
	seat := m.Decision().Player
	for phase := range state.Bits(m.Words(m.Layout().Phases)) {
		s.add(fact{sort: ofPhase, index: int32(phase)}, 1)
	}
	for _, card := range memory.Bought {
		s.add(fact{sort: ofBought, index: card}, 1)
	}
	s.lookAtStats(m, seat)
	s.lookAtCards(m, seat)
	return m, nil
}

func (s *sight) lookAtStats(m *vm.Machine, seat int) {
	for i := range m.Program.Stats {
		stat := &m.Program.Stats[i]
		isPlayer := stat.Type == bc.Type{Base: bc.Player}
		if stat.Storage != bc.InGame && stat.Storage != bc.InPlayer || !isNumber(stat.Type) && !isPlayer {
			continue
		}
		first, last := 1, m.Seats()
		if stat.Storage == bc.InGame {
			first, last = 0, 0
		}
		for holder := first; holder <= last; holder++ {
			value := m.Stored(int64(holder), stat)[0]
			if isPlayer {
				value = state.Truth(value == int64(seat))
			}
			s.add(fact{sort: ofStat, side: sideOf(holder, seat), index: int32(i)}, float32(value))
		}
	}
}

func (s *sight) lookAtCards(m *vm.Machine, seat int) {
	for slot := 0; slot < m.Slots(); slot++ {
		o := m.At(slot)
		place := &m.Program.Places[o.Place()]
		if o.Ref() == 0 || m.Program.Zones[place.Zone].Internal || !o.IsCard() && (m.Undeclared(o.Ref()) != 0 || m.Veiled(o.Ref(), 1<<seat)) {
			continue
		}
		known := o.IsCard() && o.Known()>>seat&1 != 0
		f := fact{sort: ofSize, side: sideOf(int(place.Player), seat), zone: int32(place.Zone)}
		if place.Player == 0 && (known || place.InPlay) && !m.Mingled(o.Ref()) {
			f.side = sideOf(int(o.Controller()), seat)
		}
		// Out of play and out of a hand, only names count, so a run of copies is taken at once.
		detailed, copies := place.InPlay || place.Private, 1
		for !detailed && slot+1 < m.Slots() && o.LiesLike(m.At(slot+1)) {
			slot, copies = slot+1, copies+1
		}
		s.add(f, float32(copies))
		if !known {
			continue
		}
		f.sort, f.index = ofCopies, o.Definition()
		s.add(f, float32(copies))
		if !detailed {
			continue
		}
		for _, n := range s.numbers[o.Kind()] {
			if amount := n.of(m, o.Ref()); amount != 0 {
				f.sort, f.index = ofCardStat, n.index
				s.add(f, amount)
			}
		}
	}
}

// farthest bounds a feature, which in a position unlike any that was learnt could outweigh all the others.
const farthest = 5

func (s *sight) see(policy *Policy, m *vm.Machine, memory vm.Memory, options []int, into *choice) error {
	m, err := s.look(policy, m, memory)
	if err != nil {
		return err
	}
	into.features = into.features[:0]
	for i, f := range policy.Features {
		into.features = append(into.features, min(max(float32((s.raw[i]-f.Mean)*f.Scale), -farthest), farthest))
	}
	into.features = append(into.features, 1)
	into.keys, into.terms, into.ends = into.keys[:0], into.terms[:0], into.ends[:0]
	into.declines = -1
	for i, option := range options {
		if m.Option(option).Group.Decline {
			into.declines = i
		}
		s.describe(m, memory, option, into)
		into.ends = append(into.ends, int32(len(into.terms)))
	}
	return nil
}
