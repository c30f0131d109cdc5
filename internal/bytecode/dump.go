package bytecode

import (
	"fmt"
	"io"
	"strings"
)

// Dump writes the program's functions, one instruction a line, for reading.
func (p *Program) Dump(w io.Writer) error {
	starts := map[int32]Func{}
	for id, f := range p.Funcs {
		starts[p.Plain.Entries[id]] = f
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %d instructions, %d words of memory, %d objects\n", p.Title.Text, len(p.Plain.Instrs), len(p.Memory), p.Layout.Objects)
	for pc, in := range p.Plain.Instrs {
		if f, ok := starts[int32(pc)]; ok && pc > 0 {
			fmt.Fprintf(&text, "\n%s: %d registers from %d\n", f.Name, f.Size, f.Base)
		}
		site := p.Plain.Sites[pc]
		fmt.Fprintf(&text, "%6d  %-14s %5d %5d %5d %6d  %s:%d\n", pc, in.Op, in.A, in.B, in.C, in.K, site.File, site.Line)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
