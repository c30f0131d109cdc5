package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/typed"
)

var tagMismatch = Check{
	Code: "tag-mismatch",
	Doc: `A tag declared with 'means VERB' that an ability lacks although it uses the verb, or that an ability or a card
has although it never does. Rules read the tag, so a missing one changes the game in silence.

It looks through effects, but not at what another event goes on to do.`,
	Run: func(p *Pass) {
		for _, tag := range p.Fields {
			if tag.Means != nil {
				checkTag(p, tag)
			}
		}
	},
}

func checkTag(p *Pass, tag *typed.Field) {
	name, verb := tag.Name.Text, tag.Means
	leads := map[*typed.Func]bool{}
	usesVerb := func(n typed.Node) bool {
		f := code.Callee(n)
		if _, onlyTests := n.(*typed.Can); f == nil || onlyTests {
			return false
		}
		found, known := leads[f]
		if !known {
			found = f == verb || f.Sort == typed.Effect && causes(f.Body, verb, map[*typed.Func]bool{f: true})
			leads[f] = found
		}
		return found
	}
	for _, a := range p.Listening {
		if !code.IsAnnounced(a) || a.AtOnce || a.Card == nil {
			continue
		}
		switch tagged, does := slices.Contains(a.Tags, tag), code.Has(a.Body, usesVerb); {
		case does && !tagged:
			warning := p.Warnf(a.Pos(), "this ability uses '%s', so it needs the tag #%s before its block", verb.Name, name)
			// A block that a class of trigger supplies stands elsewhere.
			if p.Source.declarationAt(a.Body.Pos()) == p.Source.declarationAt(a.Pos()) {
				warning.Fix = p.Source.surrounding("add #"+name, a.Body.Pos(), "#"+name+" ", "{", "")
			}
		case tagged && !does:
			p.Warnf(a.Pos(), "this ability has the tag #%s, but never uses '%s'", name, verb.Name)
		}
	}
	anywhere := reaching(func(n typed.Node) bool {
		_, lasts := n.(*typed.Gets)
		return code.Callee(n) == verb || lasts || code.LeftBehind(n) != nil
	})
	uses := func(a *typed.Ability) bool { return anywhere.in(a.Body) }
	for _, card := range p.Cards {
		if card.Printed(tag) == nil || slices.ContainsFunc(card.Abilities, uses) {
			continue
		}
		// A keyword may be what does it.
		if !slices.ContainsFunc(prose.Printed(card), func(s *typed.Setting) bool { return s.Field.Sort == typed.Keyword }) {
			p.Warnf(card.Pos, "this card has the tag #%s, but none of its abilities uses '%s'", name, verb.Name)
		}
	}
}

// causes looks through effects, but not into other events: what they lead to is not this
// ability's doing.
func causes(body *typed.Block, verb *typed.Func, seen map[*typed.Func]bool) bool {
	return code.Has(body, func(n typed.Node) bool {
		f := code.Callee(n)
		if _, onlyTests := n.(*typed.Can); f == nil || onlyTests || seen[f] {
			return false
		}
		seen[f] = true
		return f == verb || f.Sort == typed.Effect && causes(f.Body, verb, seen)
	})
}
