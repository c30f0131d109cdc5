package syntax

import (
	"strconv"
	"strings"
)

// String gives a phrase roughly as it was written, for prompts and labels.
func (ph *Phrase) String() string {
	words := []string{ph.Verb.Text}
	for _, arg := range ph.Args {
		if arg.Preposition.Text != "" {
			words = append(words, arg.Preposition.Text)
		}
		words = append(words, arg.Value.String())
	}
	return strings.Join(words, " ")
}

// String gives an expression roughly as it was written, without its brackets.
func (e *Expr) String() string {
	var args []string
	for _, arg := range e.Args {
		args = append(args, arg.String())
	}
	switch e.Kind {
	case IntLit:
		return strconv.Itoa(int(e.Int))
	case Word, Ident, TextLit:
		return e.Text
	case TagLit:
		return "#" + e.Text
	case Binary:
		return args[0] + " " + e.Text + " " + args[1]
	case Unary:
		return e.Text + " " + args[0]
	case Select:
		return args[0] + "." + e.Text
	case Index:
		return args[0] + "[" + args[1] + "]"
	case Call:
		return e.Text + "(" + strings.Join(args, ", ") + ")"
	case Adjective, Named:
		return strings.Join(args, " ")
	case Quantified:
		return e.Text + " " + e.Choice.Options.String()
	}
	return "..."
}
