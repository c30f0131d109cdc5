package audit

import (
	"errors"
	"testing"

	"github.com/fuda/fuda/dsl"
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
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
	zoneOf := func(m *vm.Machine, slot int) *bc.Place { return &program.Places[m.At(slot).Place()] }
	for _, test := range []struct {
		damage func(*vm.Machine)
		want   string
	}{
		{func(*vm.Machine) {}, ""},
		{func(m *vm.Machine) { m.Writer().Include(zoneOf(m, pawn).Set, king) }, "one zone"},
		{func(m *vm.Machine) { m.Writer().Exclude(zoneOf(m, pawn).Set, pawn) }, "one zone"},
		{func(m *vm.Machine) {
			m.Writer().Depart(pawn)
			m.Writer().Arrive(pawn, int64(m.At(king).Place()), 0, false)
		}, "capacity"},
	} {
		m := vm.New(program, 2)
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
	m, got := vm.New(bc.Unwrap(compiled), 2), &Breach{}
	m.Dice = func(int) int { return 0 }
	if err := errors.Join(m.Start(0), new(Auditor).Choose(m, 0)); !errors.As(err, &got) || got.Invariant != "clones" {
		t.Errorf("got %v, want a breach of \"clones\"", err)
	}
}
