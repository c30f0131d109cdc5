package command

import "errors"

// Format is not written yet.
func Format(*Request) error { return errors.ErrUnsupported }
