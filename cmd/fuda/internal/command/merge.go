package command

import (
	"errors"
	"fmt"
	"os"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/report"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/interp/sim"
)

const maxResultsMB = 128

// Merge adds up the shards of a batch, and reports as sim would have on the whole.
func Merge(r *Request) error {
	files, err := r.reportFiles(r.Paths)
	if err != nil {
		return err
	}
	total, err := r.merged()
	if err != nil {
		return err
	}
	return r.publish(total, files, "")
}

// merged adds up the results in r.Paths.
func (r *Request) merged() (total report.Document, err error) {
	var (
		shards []sim.Result
		names  []string
	)
	for _, path := range r.Paths {
		name, data, err := r.readResults(path)
		if err != nil {
			return total, err
		}
		documents, err := report.Read(data)
		if err != nil {
			return total, fmt.Errorf("%s %w", name, err)
		}
		for i, document := range documents {
			if document.Shard.Index <= 1 {
				total = document // the hosts' commands can differ in their paths, so the first shard's stand for all
			}
			shards, names = append(shards, document.Result), append(names, name)
			if len(documents) > 1 {
				names[len(names)-1] = fmt.Sprintf("result %d in %s", i+1, name)
			}
		}
	}
	total.Result, err = sim.Merge(shards...)
	if refused, ok := errors.AsType[*sim.MergeError](err); ok && refused.Other >= 0 {
		return total, fmt.Errorf("%s %s %s", names[refused.Index], refused.Reason, names[refused.Other])
	} else if ok {
		return total, fmt.Errorf("%s %s", names[refused.Index], refused.Reason)
	}
	return total, err
}

// readResults takes "-" for standard input.
func (r *Request) readResults(path string) (name string, data []byte, err error) {
	name, in := "standard input", r.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if os.IsNotExist(err) {
			return "", nil, usage.Errorf("there is no file '%s'", path)
		} else if err != nil {
			return "", nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return "", nil, fmt.Errorf("%s is a folder; name the files in it", path)
		}
		name, in = path, file
	}
	data, err = input.ReadAtMost(in, name, maxResultsMB)
	return name, data, err
}
