package store

import (
	"errors"
	"fmt"
	"os"
)

// Check keeps a slip of the keyboard from destroying an author's work: it refuses a path that is
// one of the inputs, under any name, or that is not a file.
func Check(path string, inputs []string) error {
	output, err := os.Stat(path)
	if err != nil {
		return nil // there is nothing to destroy, and writing reports any other trouble
	}
	if !output.Mode().IsRegular() {
		return errors.New("that is a folder or a device; name a file")
	}
	for _, name := range inputs {
		if input, err := os.Stat(name); err == nil && os.SameFile(input, output) {
			return fmt.Errorf("that would overwrite the input %s; choose another name", name)
		}
	}
	return nil
}
