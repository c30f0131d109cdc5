package table

import (
	"reflect"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
)

// draft is source text that is made from a row.
type draft struct {
	text   strings.Builder
	places []diag.Pos // in the table, for each byte of the text
}

// draftName marks the places that are still in a draft. No file can have it.
const draftName = "\x00"

func (d *draft) add(at diag.Pos, text string) {
	d.text.WriteString(text)
	for range len(text) {
		d.places = append(d.places, at)
	}
}

func (d *draft) copy(c cell) {
	at := c.start
	for _, r := range c.text {
		d.add(at, string(r))
		at = c.after(at, string(r))
	}
}

func (d *draft) source(at diag.Pos) diag.Pos { return d.places[min(at.Offset, len(d.places)-1)] }

// relocate moves every place in a syntax tree to the table. It reflects so that it holds for
// whatever nodes the grammar has.
func (d *draft) relocate(node reflect.Value) {
	switch node.Kind() {
	case reflect.Pointer, reflect.Interface:
		d.relocate(node.Elem())
	case reflect.Slice, reflect.Array:
		for i := range node.Len() {
			d.relocate(node.Index(i))
		}
	case reflect.Struct:
		if node.Type() != reflect.TypeFor[diag.Pos]() {
			for i := range node.NumField() {
				d.relocate(node.Field(i))
			}
		} else if node.CanSet() {
			if at := node.Addr().Interface().(*diag.Pos); at.Filename == draftName {
				*at = d.source(*at)
			}
		}
	}
}
