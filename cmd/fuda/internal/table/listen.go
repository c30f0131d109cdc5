package table

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"
)

// IsAddress reports whether a text has the form HOST:PORT.
func IsAddress(text string) bool {
	_, port, err := net.SplitHostPort(text)
	_, notPort := strconv.ParseUint(port, 10, 16)
	return err == nil && notPort == nil
}

// Listen takes a port for a table. resuming says that the address is the one that a kept game had.
func Listen(address string, resuming bool) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) && resuming:
		return nil, fmt.Errorf("the port of %s is in use, perhaps by this very game; if not, give --listen, "+
			"and its links keep their tokens at another", address)
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("the port of %s is in use; name another with --listen, or 0 for any", address)
	case err != nil:
		return nil, fmt.Errorf("cannot listen on %s: %w", address, cmp.Or(errors.Unwrap(err), err))
	}
	return listener, nil
}
