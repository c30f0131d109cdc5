package check

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// LanguageVersion is the number after `fuda`.
const LanguageVersion = 1

// collect lists plain declarations first and edits afterwards, so that files can come in
// any order.
func (c *checker) collect() {
	c.library = newScope(nil, true)
	c.user = newScope(c.library, false)
	var edits []*entry
	for i, file := range slices.Concat(c.input.Library, c.input.Files) {
		shared := c.user
		if i < len(c.input.Library) {
			shared = c.library
		}
		own := newScope(shared, shared.library)
		c.prelude = cmp.Or(c.prelude, own)
		for _, word := range file.Spoilt {
			c.spoilt[word] = true
		}
		edits = append(edits, c.collectDecls(file.Decls, own, "")...)
		for _, variant := range file.Variants {
			applied := ""
			for _, name := range variant.Header.Names {
				if c.variants[name.Text] = slices.Contains(c.input.Variants, name.Text); c.variants[name.Text] {
					applied = cmp.Or(applied, name.Text)
				}
			}
			if applied != "" {
				edits = append(edits, c.collectDecls(variant.Decls, own, applied)...)
				continue
			}
			for _, decl := range variant.Decls {
				c.noteRule(decl)
			}
		}
	}
	slices.SortStableFunc(edits, func(a, b *entry) int { return c.editOrder(a) - c.editOrder(b) })
	for _, edit := range edits {
		c.edit(edit)
	}
}

func (c *checker) editOrder(e *entry) int {
	switch {
	case e.decl.Rename != nil:
		return -3
	case e.scope.library:
		return -2
	}
	return slices.Index(c.input.Variants, e.variant)
}

func (c *checker) noteRule(decl *syntax.Decl) {
	if decl.Rule == nil || c.rules[decl.Rule.Number.Text] && decl.Rule.Text == nil {
		return
	}
	rule := bc.Rule{Number: decl.Rule.Number.Text, Site: diag.Site(decl.Pos)}
	for _, part := range decl.Rule.Text {
		rule.Text += part.Text
	}
	c.program.Rules, c.rules[rule.Number] = append(c.program.Rules, rule), true
}

// keepLastRules leaves one rule of each number. A number can stand above several declarations;
// its place is where its text is.
func (c *checker) keepLastRules() {
	last := map[string]bc.Site{}
	for _, rule := range c.program.Rules {
		last[rule.Number] = rule.Site
	}
	c.program.Rules = slices.DeleteFunc(c.program.Rules, func(rule bc.Rule) bool { return rule.Site != last[rule.Number] })
}

func (c *checker) collectDecls(decls []*syntax.Decl, file *scope, variant string) (edits []*entry) {
	for _, decl := range decls {
		c.noteRule(decl)
		e := &entry{decl: decl, scope: file, home: file.parent, variant: variant}
		space, name, aliases := identify(decl)
		e.key, e.at, e.display = key{space, name.Text}, name, nameOf(name.Text, aliases)
		if decl.Private {
			e.home = file
		}
		switch {
		case decl.Version != nil && decl.Version.Value != LanguageVersion:
			c.errorf(decl.Version.Pos, "version", "this file is for version %d of the language, but this fuda reads version %d; update fuda", decl.Version.Value, LanguageVersion)
		case decl.Remove != nil || decl.Rename != nil || decl.Override && space != "":
			edits = append(edits, e)
		case space == "":
			c.unnamed = append(c.unnamed, e)
		default:
			c.declare(e)
		}
	}
	return edits
}

func (c *checker) declare(e *entry) bool {
	if earlier := e.home.names[e.key]; earlier != nil {
		hint := "to replace it, write 'override' first"
		if e.decl.Override || e.space == nsScenario || e.space == nsStat || e.space == nsPlayerStat {
			hint = "pick another name"
		}
		c.errorf(e.at.Pos, "duplicate", "'%s' is already declared at %s; %s", e.name, diag.Where(earlier.at.Pos), hint)
		return false
	}
	e.home.names[e.key] = e
	c.entries = append(c.entries, e)
	return true
}

func identify(d *syntax.Decl) (namespace, syntax.Name, []syntax.Alias) {
	term := func(space namespace, t syntax.Term) (namespace, syntax.Name, []syntax.Alias) {
		return space, t.Name, t.Aliases
	}
	switch {
	case d.Enum != nil:
		return term(nsType, d.Enum.Term)
	case d.Kind != nil:
		return term(nsType, d.Kind.Term)
	case d.Zone != nil:
		return nsZone, d.Zone.Name, d.Zone.Aliases
	case d.Tag != nil:
		return term(nsTag, d.Tag.Term)
	case d.Var != nil:
		return nsValue, d.Var.Name, d.Var.Aliases
	case d.Param != nil:
		return nsValue, d.Param.Field.Name, d.Param.Field.Aliases
	case d.Const != nil:
		return nsValue, d.Const.Name, nil
	case d.Def != nil:
		return nsValue, d.Def.Name, nil
	case d.DeckRule != nil:
		return nsValue, d.DeckRule.Name, nil
	case d.Measure != nil:
		return nsMeasure, d.Measure.Name, nil
	case d.Invariant != nil:
		return nsInvariant, d.Invariant.Name, nil
	case d.Effect != nil:
		return term(nsVerb, d.Effect.Header.Term)
	case d.Event != nil:
		return term(nsVerb, d.Event.Header.Term)
	case d.Action != nil:
		return term(nsVerb, d.Action.Term)
	case d.Phase != nil:
		return term(nsPhase, d.Phase.Term)
	case d.Menu != nil:
		return term(nsMenu, d.Menu.Term)
	case d.Ability != nil:
		return term(nsHook, *d.Ability)
	case d.Trigger != nil:
		return term(nsTrigger, d.Trigger.Term)
	case d.Keyword != nil:
		return nsStat, d.Keyword.Name, d.Keyword.Aliases
	case d.Card != nil:
		return nsCard, syntax.Name(d.Card.Name), d.Card.Aliases
	case d.Deck != nil:
		return term(nsDeck, d.Deck.Term)
	case d.StateRule != nil:
		return nsRule, d.StateRule.Name, nil
	case d.Always != nil:
		return nsRule, d.Always.Name, nil
	case d.Replacements != nil:
		return nsPolicy, d.Replacements.Pattern.Verb, nil
	case d.Position != nil:
		return nsPosition, d.Position.Name, nil
	case d.Scenario != nil:
		return nsScenario, syntax.Name(d.Scenario.Name), nil
	}
	return "", syntax.Name{Pos: d.Pos}, nil
}

var spaceOfKeyword = map[string]namespace{
	"enum": nsType, "stat": nsStat, "kind": nsType, "zone": nsZone, "tag": nsTag, "var": nsValue, "param": nsValue, "const": nsValue,
	"def": nsValue, "legaldeck": nsValue, "measure": nsMeasure, "invariant": nsInvariant, "effect": nsVerb, "event": nsVerb, "action": nsVerb,
	"phase": nsPhase, "step": nsPhase, "menu": nsMenu, "ability": nsHook, "trigger": nsTrigger, "keyword": nsStat,
	"card": nsCard, "deck": nsDeck, "staterule": nsRule, "always": nsRule, "position": nsPosition, "scenario": nsScenario,
}

func (c *checker) referent(s *scope, ref *syntax.DeclReference) *entry {
	name := ref.Name
	if name == nil {
		name = (*syntax.Name)(ref.Title)
	}
	return c.resolve(s, *name, spaceOfKeyword[ref.Keyword])
}

func (c *checker) edit(e *entry) {
	switch decl := e.decl; {
	case decl.Rename != nil && decl.Rename.Old.Keyword == "stat":
		c.unnamed = append(c.unnamed, e) // stats are declared later
	case decl.Remove != nil && decl.Remove.Keyword == "stat":
		c.errorf(decl.Pos, "override", "a stat cannot be removed; only a keyword can")
	case decl.Rename != nil:
		if old := c.referent(e.scope, &decl.Rename.Old); old != nil {
			c.rename(old, e.home, decl.Rename.New)
		}
	case decl.Remove != nil:
		if old := c.referent(e.scope, decl.Remove); old != nil && !c.isCore(old, e) {
			old.removed = true
		}
	default:
		c.override(e)
	}
}

func (c *checker) rename(old *entry, home *scope, to syntax.Term) {
	if earlier := home.find(to.Name.Text, old.space); earlier != nil && earlier != old {
		c.errorf(to.Name.Pos, "duplicate", "'%s' is already declared at %s; pick another name", to.Name.Text, diag.Where(earlier.at.Pos))
		return
	}
	home.names[key{old.space, to.Name.Text}] = old
	old.display = nameOf(to.Name.Text, to.Aliases)
}

// isCore refuses an edit of what the runtime relies on.
func (c *checker) isCore(old, edit *entry) bool {
	original := old
	for original.original != nil {
		original = original.original
	}
	adjustable := edit.decl.Remove == nil && (old.decl.Const != nil || old.decl.Def != nil || old.decl.Event != nil || old.decl.Effect != nil)
	if original.at.Pos.Filename != c.input.Library[0].Name || adjustable {
		return false
	}
	c.errorf(edit.decl.Pos, "override", "'%s' is part of the core, and cannot be changed this way", old.name)
	return true
}

// override keeps the entry's identity, so that the library's code uses the new declaration.
func (c *checker) override(e *entry) {
	old := c.resolve(e.scope, e.at, e.space)
	if old == nil || c.isCore(old, e) {
		return
	}
	if sortOf(old.decl) != sortOf(e.decl) {
		c.errorf(e.at.Pos, "override", "'%s' is %s, so its override must be one too", e.name, article(sortOf(old.decl)))
		return
	}
	if old.original != nil && !old.scope.library && !c.buildsOn(e.variant, old.variant) {
		who := "it is already overridden at " + diag.Where(old.at.Pos)
		if old.variant != e.variant {
			who = "the variants " + old.variant + " and " + e.variant + " conflict: both override it"
		}
		c.errorf(e.at.Pos, "conflict", "'%s' cannot be overridden here: %s", e.name, who)
		return
	}
	original := *old
	old.original, old.decl, old.scope, old.at, old.variant = &original, e.decl, e.scope, e.at, e.variant
	if len(e.display.Aliases) > 0 {
		old.display.Aliases = e.display.Aliases
	}
}

// buildsOn reports whether one variant may override what another, or the base game, has.
func (c *checker) buildsOn(later, earlier string) bool {
	if earlier == "" || later == "" {
		return later != ""
	}
	for _, file := range c.input.Files {
		for _, variant := range file.Variants {
			isLater := slices.ContainsFunc(variant.Header.Names, func(n syntax.Name) bool { return n.Text == later })
			if isLater && slices.ContainsFunc(variant.Header.Requires, func(n syntax.Name) bool {
				return n.Text == earlier || slices.Index(c.input.Variants, n.Text) < slices.Index(c.input.Variants, later) && c.buildsOn(n.Text, earlier)
			}) {
				return true
			}
		}
	}
	return false
}

func sortOf(d *syntax.Decl) string {
	for word, is := range map[string]bool{
		"enum": d.Enum != nil, "var": d.Var != nil, "param": d.Param != nil, "const": d.Const != nil, "def": d.Def != nil,
		"deck rule": d.DeckRule != nil, "effect": d.Effect != nil, "event": d.Event != nil, "action": d.Action != nil,
		"keyword": d.Keyword != nil,
	} {
		if is {
			return word
		}
	}
	space, _, _ := identify(d)
	return string(space)
}
