package console

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"
)

// RestoreOnSignal notes a terminal's modes. Until stop is called, a signal that ends the process
// puts them back first, since no deferred call would run.
func RestoreOnSignal(terminal *os.File) (stop func()) {
	modes, err := term.GetState(int(terminal.Fd()))
	if err != nil {
		return func() {} // then nothing can change them either
	}
	signals := make(chan os.Signal, 1)
	for _, fatal := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(fatal) {
			signal.Notify(signals, fatal)
		}
	}
	go func() {
		caught, open := <-signals
		if !open {
			return
		}
		term.Restore(int(terminal.Fd()), modes) // it fails only if the terminal has gone
		signal.Reset(caught)
		// To die by the signal tells the parent the cause. Windows cannot send one.
		self, err := os.FindProcess(os.Getpid())
		if err != nil || self.Signal(caught) != nil {
			os.Exit(1)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
