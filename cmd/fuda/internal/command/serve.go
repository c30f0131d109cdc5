package command

import "errors"

// Serve is not written yet.
func Serve(*Request) error { return errors.ErrUnsupported }
