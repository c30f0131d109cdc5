package vm

import (
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
)

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (m *Machine) need(ref int64) int64 {
	if ref == 0 {
		m.stopWith("this reads from a card, but there is none; test for none first")
	}
	return ref
}

func (m *Machine) player(p int64) int64 {
	if p == 0 {
		m.stopWith("this needs a player, but there is none")
	}
	return p
}

// stopWith is a fault that is small enough for its callers to be inlined.
//
//go:noinline
func (m *Machine) stopWith(message string) { m.fault("%s", message) }

func (m *Machine) arithmetic(op bc.Op, a, b int64) (n int64) {
	switch {
	case op == bc.Add:
		n = a + b
	case op == bc.Sub:
		n = a - b
	case op == bc.Mul:
		n = a * b
	case b == 0:
		m.fault("division by zero")
	case op == bc.Div:
		n = bc.FloorDiv(a, b)
	default:
		n = a - bc.FloorDiv(a, b)*b
	}
	if n != int64(int32(n)) {
		m.fault("this number is out of range: numbers run from -2147483648 to 2147483647")
	}
	return n
}

func (m *Machine) smallSet(member int64, zeroIsNone bool) int64 {
	if member == 0 && zeroIsNone {
		return 0
	}
	if member < 0 || member > bc.MaxSmallSet {
		m.fault("a set holds numbers from 0 to %d, not %d; use a list", bc.MaxSmallSet, member)
	}
	return 1 << member
}

// after is the next of some players, clockwise; with no players it is none.
func after(players uint64, player int64) int64 {
	const round = bc.MaxPlayers + 1
	twice := players<<round | players
	return int64(bits.TrailingZeros64(twice&^(2<<(player&(round-1))-1)) & (round - 1))
}

func before(players uint64, player int64) int64 {
	if earlier := players & (1<<player - 1); earlier != 0 {
		players = earlier
	}
	return int64(max(bits.Len64(players)-1, 0))
}
