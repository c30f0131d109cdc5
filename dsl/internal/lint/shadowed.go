package lint

import (
	"github.com/fuda/fuda/dsl/internal/diag"
)

var shadowed = Check{
	Code: "shadowed",
	Doc: `A declaration with the name of one that other code goes on using: the library's, or for a private one, the
game's. It changes nothing for that code; 'override' does. Also a local name that hides another.

A name of the library's that the library itself never uses is free to take.`,
	Run: func(p *Pass) {
		for _, d := range p.Program.Declared {
			if d.Shadows != nil {
				p.Warnf(d.Pos, "this %s hides another '%s', which other code goes on using; write 'override' first to replace it, or pick another name", d.Sort, d.Name).
					Related = []diag.Note{{Pos: *d.Shadows, Message: "the other is declared here"}}
			}
		}
		for _, l := range p.Source.locals {
			if l.hides != nil {
				p.Warnf(l.Pos, "this hides another '%s'; pick another name, or to change the other, assign to it", l.Text).
					Related = []diag.Note{{Pos: l.hides.Pos, Message: "the other is declared here"}}
			}
		}
	},
}
