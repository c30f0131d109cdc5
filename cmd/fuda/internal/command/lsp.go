package command

import "errors"

// LSP is not written yet.
func LSP(*Request) error { return errors.ErrUnsupported }
