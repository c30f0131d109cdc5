package command

import (
	"io"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
)

// Doc prints a ruleset's reference or its rulebook as Markdown, or its cards as data.
func Doc(r *Request) error {
	if r.JSON && r.AsCSV || r.Rulebook && (r.JSON || r.AsCSV) {
		return usage.Errorf("doc takes only one of --rulebook, --json and --csv")
	}
	if r.Language != "" && !r.JSON && !r.AsCSV && !r.Rulebook {
		r.Rulebook = baseLanguage(r.Language) != bytecode.English // the reference is code, and has no other language
	}
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	language, err := r.language(ruleset)
	if err != nil {
		return err
	}
	var page string
	switch {
	case r.JSON || r.AsCSV:
		game, err := catalogue.Read(ruleset, language, r.Variants)
		if err != nil {
			return err
		} else if r.JSON {
			return writeCardsJSON(r.Stdout, game)
		}
		return writeCardsCSV(r.Stdout, game)
	case r.Rulebook:
		page, err = ruleset.Rulebook(language, r.Variants...)
	default:
		page, err = ruleset.Markdown(r.Variants...)
	}
	if err != nil {
		return err
	}
	_, err = io.WriteString(r.Stdout, page)
	return err
}
