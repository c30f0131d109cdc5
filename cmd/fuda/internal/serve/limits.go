package serve

import (
	"context"
	"time"
	"unsafe"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

// The limits that a server has unless it is given others.
const (
	DefaultSeconds  = 30
	DefaultMemoryMB = 2048
)

// deadline gives each call its context. Calls in quick succession share one, since a timer costs more than a move.
type deadline struct {
	ctx    context.Context
	cancel context.CancelFunc
	end    time.Time
}

// after returns a context that ends after a timeout, or up to a hundredth later.
func (d *deadline) after(timeout time.Duration) context.Context {
	if left := time.Until(d.end); left < timeout || left > timeout+timeout/100 {
		d.stop()
		d.end = time.Now().Add(timeout).Add(timeout / 100)
		d.ctx, d.cancel = context.WithDeadline(context.Background(), d.end)
	}
	return d.ctx
}

func (d *deadline) stop() {
	if d.cancel != nil {
		d.cancel()
	}
	*d = deadline{}
}

// ledger adds up the estimated bytes of the open games and their programs. Estimates, unlike the
// heap, are the same on every machine and in every run.
type ledger struct {
	bytes, limit int
	users        map[*dsl.Program]int
}

// check refuses once the total is past the limit.
func (l *ledger) check() error {
	if l.bytes > l.limit {
		return refuse(codeLimit, "the open games have reached the limit of %d MB of memory; close one first", l.limit>>20)
	}
	return nil
}

// note enters a game as it is now, in place of what it was.
func (l *ledger) note(g *openGame) {
	if program := g.game().Program(); program != g.program {
		l.drop(g)
		g.program = program
		l.users[program]++
		if l.users[program] == 1 {
			l.bytes += programSize(program)
		}
	}
	size := g.game().Size()
	for _, log := range g.logs {
		size += log.size
	}
	l.bytes, g.size = l.bytes+size-g.size, size
	if l.bytes > l.limit && g.logs != nil {
		g.logs = nil // they can be worded again
		l.note(g)
	}
}

func (l *ledger) drop(g *openGame) {
	if g.program == nil {
		return
	}
	l.users[g.program]--
	if l.users[g.program] == 0 {
		l.bytes -= programSize(g.program)
		delete(l.users, g.program)
	}
	l.bytes, g.size, g.program = l.bytes-g.size, 0, nil
}

func programSize(program *dsl.Program) int {
	const (
		perSourceByte = 40 // for its syntax tree and tables
		perInstr      = int(unsafe.Sizeof(bytecode.Instr{}) + unsafe.Sizeof(bytecode.Site{}))
	)
	code := bytecode.Unwrap(program)
	size := 8*len(code.Memory) + perInstr*(len(code.Plain.Instrs)+len(code.Traced.Instrs))
	for _, file := range program.Ruleset().Files() {
		size += perSourceByte * len(file.Text)
	}
	return size
}

// compiler runs work that no context can stop. If the call's time is up first, the work is left to finish
// by itself, and the next waits for it: so there is never more than one.
type compiler struct{ busy chan struct{} }

func (c compiler) run(ctx context.Context, work func() (*dsl.Program, error)) (*dsl.Program, error) {
	select {
	case c.busy <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var program *dsl.Program
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if fault := recover(); fault != nil {
				err = internalFault("compiling", fault)
			}
			<-c.busy
			done <- err
		}()
		program, err = work()
	}()
	select {
	case err := <-done:
		return program, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func internalFault(what string, fault any) error {
	return refuse(codeInternal, "%s met a fault in fuda itself; please report it: %v", what, fault)
}
