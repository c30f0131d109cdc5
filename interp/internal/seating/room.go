package seating

import (
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

// WithRoom calls play with some build of a program and, for as long as the game outgrows that, again
// with a roomier one. Each call must start from the beginning. The last error comes back Located.
func WithRoom(program *dsl.Program, code *bytecode.Program, play func(*bytecode.Program) error) (err error) {
	for code != nil {
		if err = play(code); !vm.Cramped(err) {
			break
		}
		code, err = vm.Roomier(err)
	}
	return Located(program, err)
}
