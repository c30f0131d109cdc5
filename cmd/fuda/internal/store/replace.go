// Package store writes files safely, and keeps the game that was left at the prompt.
package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Replace writes a file whole or not at all, so a failure leaves the older one in place.
func Replace(path string, data []byte) error {
	// Not os.CreateTemp, whose files only their owner can read, whatever the umask.
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".fuda-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	if err = fill(temp, path, data); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
		return cannotWrite(path, err)
	}
	return nil
}

// fill writes and closes temp, with the permissions of the file that it is to replace.
func fill(temp *os.File, replaced string, data []byte) error {
	defer temp.Close()
	if older, err := os.Stat(replaced); err == nil {
		if err := temp.Chmod(older.Mode().Perm()); err != nil {
			return err
		}
	}
	if _, err := temp.Write(data); err != nil {
		return err
	}
	return temp.Sync()
}

// cannotWrite leaves out the system call and the temporary name.
func cannotWrite(path string, err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
