package resolve

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// editOrder puts renamings first, then the library's edits, the game's, and each variant's.
func (n *Names) editOrder(e *Entry) int {
	switch {
	case e.Decl.Rename != nil:
		return -3
	case e.Scope.IsLibrary:
		return -2
	}
	return slices.Index(n.input.Variants, e.Variant)
}

func (n *Names) edit(e *Entry) {
	switch decl := e.Decl; {
	case decl.Rename != nil && decl.Rename.Old.Keyword == "stat":
		n.Unnamed = append(n.Unnamed, e) // see RenameStats
	case decl.Remove != nil && decl.Remove.Keyword == "stat":
		n.errs.Errorf(decl.Pos, "override", "a stat cannot be removed; only a keyword can")
	case decl.Rename != nil:
		n.rename(e)
	case decl.Remove != nil:
		if old := n.referent(e.Scope, decl.Remove); old != nil && !n.isCore(old, e) {
			old.Removed = true
		}
	default:
		n.override(e)
	}
}

func (n *Names) referent(s *Scope, ref *syntax.DeclReference) *Entry {
	name := ref.Name
	if name == nil {
		name = (*syntax.Name)(ref.Title)
	}
	return n.Lookup(s, *name, spaceOfKeyword[ref.Keyword])
}

// rename returns what it has renamed, or nil.
func (n *Names) rename(e *Entry) *Entry {
	old, to := n.referent(e.Scope, &e.Decl.Rename.Old), e.Decl.Rename.New
	if old == nil {
		return nil
	}
	if earlier := e.Home.Find(to.Name.Text, old.Space); earlier != nil && earlier != old {
		const message = "'%s' is already declared at %s; pick another name"
		n.errs.Errorf(to.Name.Pos, "duplicate", message, to.Name.Text, diag.Where(earlier.At.Pos))
		return nil
	}
	e.Home.names[key{old.Space, to.Name.Text}] = old
	if e.Decl.Reads != nil || to.Name.Text != old.Name {
		old.Reads = e.Decl.Reads
	}
	old.Display = NameOf(to.Name.Text, to.Aliases)
	return old
}

// RenameStats applies the edits that have to wait until the stats are declared, and returns those stats.
func (n *Names) RenameStats() (renamed []*Entry) {
	for _, e := range n.Unnamed {
		if e.Decl.Rename == nil {
			continue
		}
		if old := n.rename(e); old != nil {
			renamed = append(renamed, old)
		}
	}
	return renamed
}

// isCore refuses an edit of what the runtime relies on.
func (n *Names) isCore(old, edit *Entry) bool {
	d := old.Decl
	adjustable := edit.Decl.Remove == nil && (d.Const != nil || d.Def != nil || d.Event != nil || d.Effect != nil)
	if !n.InPrelude(old.First().At.Pos) || adjustable {
		return false
	}
	n.errs.Errorf(edit.Decl.Pos, "override", "'%s' is part of the core, and cannot be changed this way", old.Name)
	return true
}

func (n *Names) override(e *Entry) {
	old := n.Lookup(e.Scope, e.At, e.Space)
	if old == nil || n.isCore(old, e) {
		return
	}
	if sort := SortOf(old.Decl); sort != SortOf(e.Decl) {
		n.errs.Errorf(e.At.Pos, "override", "'%s' is %s, so its override must be one too", e.Name, typed.Article(sort))
		return
	}
	if old.Original != nil && !old.Scope.IsLibrary && !n.buildsOn(e.Variant, old.Variant) {
		who := "it is already overridden at " + diag.Where(old.At.Pos)
		if old.Variant != e.Variant {
			who = "the variants " + old.Variant + " and " + e.Variant + " conflict: both override it"
		}
		n.errs.Errorf(e.At.Pos, "conflict", "'%s' cannot be overridden here: %s", e.Name, who)
		return
	}
	old.Original = new(*old)
	old.Decl, old.Scope, old.At, old.Variant = e.Decl, e.Scope, e.At, e.Variant
	old.Reads = cmp.Or(e.Decl.Reads, old.Reads)
	if len(e.Display.Aliases) > 0 {
		old.Display.Aliases = e.Display.Aliases
	}
}

// buildsOn reports whether one variant may override what another, or the base game, has.
func (n *Names) buildsOn(later, earlier string) bool {
	if earlier == "" || later == "" {
		return later != ""
	}
	applied := n.input.Variants
	isLater := func(name syntax.Name) bool { return name.Text == later }
	leadsBack := func(required syntax.Name) bool {
		return required.Text == earlier ||
			slices.Index(applied, required.Text) < slices.Index(applied, later) && n.buildsOn(required.Text, earlier)
	}
	for _, file := range n.input.Files {
		for _, variant := range file.Variants {
			if slices.ContainsFunc(variant.Header.Names, isLater) && slices.ContainsFunc(variant.Header.Requires, leadsBack) {
				return true
			}
		}
	}
	return false
}

// Setting returns the declaration of something that a game has once, or nil. An override, or a
// declaration in the user's files, wins over the one before it.
func (n *Names) Setting(what string, is func(*syntax.Decl) bool) (found *Entry) {
	candidates := n.unnamed(is)
	slices.SortStableFunc(candidates, func(a, b *Entry) int {
		return cmp.Or(n.editOrder(a)-n.editOrder(b), falseFirst(a.Decl.Override, b.Decl.Override))
	})
	for _, e := range candidates {
		switch {
		case found == nil || found.Scope.IsLibrary:
		case !e.Decl.Override:
			const message = "'%s' is already declared at %s; to replace it, write 'override' first"
			n.errs.Errorf(e.Decl.Pos, "duplicate", message, what, diag.Where(found.Decl.Pos))
		case found.Decl.Override && !n.buildsOn(e.Variant, found.Variant):
			n.errs.Errorf(e.Decl.Pos, "conflict", "'%s' is already overridden at %s", what, diag.Where(found.Decl.Pos))
		}
		found = e
	}
	return found
}

// Extensions are the library's and then the game's, each by file name, so that the order of
// loading does not change a game.
func (n *Names) Extensions(is func(*syntax.Extend) bool) []*Entry {
	found := n.unnamed(func(d *syntax.Decl) bool { return d.Extend != nil && is(d.Extend) })
	slices.SortStableFunc(found, func(a, b *Entry) int {
		return cmp.Or(
			falseFirst(!a.Scope.IsLibrary, !b.Scope.IsLibrary),
			cmp.Compare(a.Decl.Pos.Filename, b.Decl.Pos.Filename),
		)
	})
	return found
}

func (n *Names) unnamed(is func(*syntax.Decl) bool) (found []*Entry) {
	for _, e := range n.Unnamed {
		if is(e.Decl) {
			found = append(found, e)
		}
	}
	return found
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
