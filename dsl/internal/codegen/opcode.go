package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// opcodeOf returns the one operation that a node stands for, if it does.
func opcodeOf(n *model.Node) (op bc.Op, ok bool) {
	return n.Code, n.Op == model.Instr || n.Op == model.InstrOn || n.Op == model.End
}

// mayWrite reports whether a node, apart from what it calls, can change one of some aspects.
func mayWrite(n *model.Node, aspects bc.Aspects) bool {
	if op, ok := opcodeOf(n); ok {
		return op.Row().Writes()&aspects != 0
	}
	return n.Op == model.RunPhase || n.Op == model.CheckState
}

func bitsOf(mask uint64) bc.Bits {
	var members []int
	for i := range 64 {
		if mask>>i&1 != 0 {
			members = append(members, i)
		}
	}
	return bc.BitsOf(members...)
}

func zonesOf(_ *model.Program, a *model.Ability) bc.Bits { return bitsOf(a.Zones) }
