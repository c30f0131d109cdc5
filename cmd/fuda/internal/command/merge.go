package command

import "errors"

// Merge is not written yet.
func Merge(*Request) error { return errors.ErrUnsupported }
