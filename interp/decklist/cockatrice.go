package decklist

import (
	"cmp"
	"encoding/xml"
	"io"
	"regexp"
	"strings"

	"github.com/fuda/fuda/dsl/source"
)

var isXML = regexp.MustCompile(`^\s*<(?:\?xml|cockatrice_deck)`)

// readCockatrice reads a .cod file: a <zone> for each part of the deck, with a <card> for each name.
func (r *reader) readCockatrice(text string) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// Whatever encoding the file declares, it is text by now.
	decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil }
	for root := ""; !r.givesUp(); {
		token, err := decoder.Token()
		r.line, _ = decoder.InputPos()
		if err != nil {
			if err != io.EOF {
				r.errorf("this file is damaged or cut off: %s", source.Printable(err.Error()))
			}
			return
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		attributes := map[string]string{}
		for _, attribute := range element.Attr {
			attributes[attribute.Name.Local] = source.Printable(attribute.Value)
		}
		root = cmp.Or(root, element.Name.Local)
		switch name := attributes["name"]; {
		case root != "cockatrice_deck":
			r.errorf("of the decks in XML, only Cockatrice's can be read; export this one as text")
			return
		case element.Name.Local == "zone":
			r.enter(name)
		case element.Name.Local != "card":
		case r.aside == "tokens":
			r.warnf("'%s' is left out, since a token is no part of a deck", name)
		case r.game.card(name) == nil:
			r.unknown(name, "")
		default:
			r.add(r.game.card(name), cmp.Or(attributes["number"], "nothing"))
		}
	}
}
