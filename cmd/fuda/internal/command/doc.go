package command

import "io"

// Doc prints a ruleset's vocabulary and cards as Markdown.
func Doc(r *Request) error {
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	page, err := ruleset.Markdown(r.Variants...)
	if err != nil {
		return err
	}
	_, err = io.WriteString(r.Stdout, page)
	return err
}
