package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// opcodeOf returns the one operation that a node stands for, if it does.
func opcodeOf(n *model.Node) (op bc.Op, ok bool) {
	if n.Row == nil {
		return 0, false
	}
	return n.Row.Opcode(), true
}

// is reports whether a node is some operation.
func is(n *model.Node, op bc.Op) bool { return n.Row == op.Row() }

// mayWrite reports whether a node, apart from what it calls, can change one of some aspects.
func mayWrite(n *model.Node, aspects bc.Aspects) bool {
	if op, ok := opcodeOf(n); ok {
		return op.Row().Writes()&aspects != 0
	}
	return n.Op == model.RunPhase || n.Op == model.CheckState
}
