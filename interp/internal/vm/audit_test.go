package vm

import (
	"errors"
	"testing"

	"github.com/fuda/fuda/dsl"
	bc "github.com/fuda/fuda/internal/bytecode"
)

const audited = `game "Audited"
kind unit: card { size: int }
zone throne shared, public, in play, holds 1
zone field shared, public, in play
zone pile shared, public
var bonus: int
var strikes: int
card "King": unit { size 1; self gets size += bonus }
card "Pawn": unit { size 1 }
state rule out if strikes > 2 { strikes = 0 }
phase game {
  create "King" into throne
  create "Pawn" into field
  check_state
  bonus = first(unit).size
  strikes = choose 1..(first(unit).size) by first(seats)
}
`

// Rules cannot break the engine's invariants, so each is broken here behind the engine's back.
func TestAnAuditFindsDamage(t *testing.T) {
	compiled, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: audited}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	program := bc.Unwrap(compiled)
	const king, pawn = 0, 1
	zoneOf := func(m *Machine, slot int) *bc.Place { return m.place(int64(m.objects[slot].place)) }
	set := func(m *Machine, name string, value int64) {
		for _, stat := range program.Stats {
			if stat.Name.Text == name {
				m.mem[stat.Index] = value
			}
		}
	}
	for _, test := range []struct {
		damage func(*Machine)
		want   string
	}{
		{func(*Machine) {}, ""},
		{func(m *Machine) { m.include(zoneOf(m, pawn).Set, king) }, "one zone"},
		{func(m *Machine) { m.exclude(zoneOf(m, pawn).Set, pawn) }, "one zone"},
		{func(m *Machine) { m.depart(pawn); m.arrive(pawn, int64(m.objects[king].place), m.tick(), false) }, "capacity"},
		{func(m *Machine) { set(m, "bonus", 5) }, "derived values"},
		{func(m *Machine) { set(m, "strikes", 3) }, "state rules"},
	} {
		m := New(program, 2)
		if err := m.Start(0); err != nil {
			t.Fatal(err)
		}
		test.damage(m)
		got := &Breach{}
		if err := new(Auditor).Audit(m); err != nil && !errors.As(err, &got) || got.Invariant != test.want {
			t.Errorf("got %v, want a breach of %q", err, test.want)
		}
	}

	// Dice is not copied, so it stands in for state that a clone lacks.
	compiled, err = dsl.Parse(dsl.File{Name: "game.fuda", Text: "game \"G\"\nuse dice\nvar n: int\nphase game { n = choose 1..2 by first(seats); n = do roll 1000 }"}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	m, got := New(bc.Unwrap(compiled), 2), &Breach{}
	m.Dice = func(int) int { return 0 }
	if err := errors.Join(m.Start(0), new(Auditor).Choose(m, 0)); !errors.As(err, &got) || got.Invariant != "clones" {
		t.Errorf("got %v, want a breach of \"clones\"", err)
	}
}
