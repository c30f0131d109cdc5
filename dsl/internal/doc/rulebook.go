package doc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
)

// A rulebook follows the game as it is played. The phases give its outline, each with the rules that are
// written above it. The other rules follow in order of number, so each rule stands once.

type rulebook struct {
	*cataloguer
	cards *catalogue.Game
	out   strings.Builder
	// above has the numbers of the rules above each phase and keyword, by its sort and name.
	above    map[string][]string
	printed  map[string]bool // rules' numbers
	outlined map[*typed.Phase]bool
}

// Rulebook describes a game to its players, in Markdown.
func Rulebook(game *typed.Program, terms []resolve.Term, language string, copies map[string]int) string {
	b := &rulebook{
		cataloguer: newCataloguer(game, language), cards: Catalogue(game, language, copies),
		above: map[string][]string{}, printed: map[string]bool{}, outlined: map[*typed.Phase]bool{},
	}
	for _, term := range terms {
		key := "keyword " + term.Name.Text
		if term.Decl.Phase != nil {
			key = "phase " + term.Name.Text
		} else if term.Decl.Keyword == nil {
			continue
		}
		for _, rule := range term.Decl.Rules {
			b.above[key] = append(b.above[key], rule.Number.Text)
		}
	}
	for _, section := range []func(){b.title, b.setUp, b.play, b.otherRules, b.keywords, b.cardLists} {
		section()
	}
	return withoutControls(b.out.String())
}

func (b *rulebook) paragraph(parts ...string) {
	b.out.WriteString("\n" + strings.Join(parts, "") + "\n")
}

func (b *rulebook) title() {
	b.out.WriteString("# " + plain(b.cards.Title) + "\n")
	if least, most := b.game.MinPlayers, b.game.MaxPlayers; least == most {
		b.paragraph(b.Say("Players: {n}.", least))
	} else {
		b.paragraph(b.Say("Players: {least} to {most}.", least, most))
	}
}

func (b *rulebook) setUp() {
	b.paragraph("## ", b.Say("Set-up"))
	for _, pile := range b.piles() {
		b.paragraph(pile)
	}
	if i := slices.IndexFunc(b.game.Phases, func(p *typed.Phase) bool { return p.Name.Text == "setup" }); i >= 0 {
		for _, phase := range b.game.Phases[i].WithAttached() {
			b.phase(phase, 0, false)
		}
	}
	if len(b.game.DeckRules) > 0 {
		b.paragraph(b.Say("A deck must keep to these rules:") + "\n")
	}
	for _, rule := range b.game.DeckRules {
		b.out.WriteString("- " + plain(b.Text(rule.Message)) + "\n")
	}
	for _, deck := range b.cards.Decks {
		b.deckList(deck)
	}
}

// piles says what the tables put into shared zones, which are phases that no player should read.
func (b *rulebook) piles() (lines []string) {
	for _, phase := range b.game.Core.Game.Before {
		name, isPile := strings.CutPrefix(phase.Name.Text, " pile ")
		i := slices.IndexFunc(b.game.Zones, func(z *typed.Zone) bool { return z.Name.Text == name })
		if !isPile || i < 0 {
			continue
		}
		b.outlined[phase] = true
		cards := int64(0)
		for _, statement := range phase.Body.Stmts {
			if repeat, ok := statement.(*typed.Repeat); ok {
				cards += b.valuesOf(repeat.Count)[0].Number
			}
		}
		zone := plain(b.Name(b.game.Zones[i]))
		lines = append(lines, b.Say("The {zone} starts with {n} cards.", zone, cards))
	}
	return lines
}

func (b *rulebook) deckList(deck catalogue.Deck) {
	var lines []string
	for _, count := range deck.Cards {
		lines = append(lines, fmt.Sprintf("%d × %s", count.Copies, plain(b.cards.Cards[count.Card].Name)))
	}
	b.paragraph("### ", b.Say("Deck: {name}", plain(deck.Name)))
	if deck.About != "" {
		b.paragraph("*", plain(strings.TrimSpace(deck.About)), "*")
	}
	b.paragraph(b.Catalogue.List(lines))
}

func (b *rulebook) play() {
	b.paragraph("## ", b.Say("Turns and phases"))
	for _, phase := range b.game.Core.Game.WithAttached() {
		b.phase(phase, 0, false)
	}
}

// phase writes a phase, and then those that it runs. One at depth 0 is its section's text, and the others
// make a nested list. Its steps are put into words unless a rule describes it, or a phase around it.
func (b *rulebook) phase(phase *typed.Phase, depth int, described bool) {
	if b.outlined[phase] {
		return
	}
	b.outlined[phase] = true
	var about []string
	for _, rule := range b.game.Rulebook {
		isThis := func(number string) bool { return bc.Fold(number) == bc.Fold(rule.Number) }
		if !b.printed[rule.Number] && slices.ContainsFunc(b.above["phase "+phase.Name.Text], isThis) {
			about = append(about, b.rule(rule))
		}
	}
	described = described || about != nil
	if !described && !bc.InLibrary(phase.Body.Pos().Filename) {
		for _, step := range b.writer.Steps(phase.Body) {
			about = append(about, plain(step))
		}
	}
	switch name := plain(capital(b.Name(phase))); {
	case depth > 0 && about == nil:
		fmt.Fprintf(&b.out, "%s- **%s**\n", strings.Repeat("  ", depth-1), name)
	case depth > 0:
		item := b.Say("{who}: {what}", "**"+name+"**", strings.Join(about, " "))
		fmt.Fprintf(&b.out, "%s- %s\n", strings.Repeat("  ", depth-1), item)
	case about != nil:
		b.paragraph(strings.Join(about, " "))
	}
	inner := b.runBy(phase.Body, map[*typed.Func]bool{})
	if depth == 0 && slices.ContainsFunc(inner, func(p *typed.Phase) bool { return !b.outlined[p] }) {
		b.out.WriteString("\n")
	}
	for _, next := range inner {
		b.phase(next, depth+1, described)
	}
}

// rule words a rule, and counts it as printed.
func (b *rulebook) rule(rule bc.Rule) string {
	b.printed[rule.Number] = true
	return b.withDetail(plain(b.writer.Rule(rule)), rule.Number)
}

func (b *rulebook) otherRules() {
	rules := slices.DeleteFunc(byNumber(b.game.Rulebook), func(r bc.Rule) bool { return b.printed[r.Number] })
	if len(rules) > 0 {
		b.paragraph("## ", b.Say("Rules"))
	}
	for _, rule := range rules {
		b.paragraph("**", plain(rule.Number), "** ", plain(b.writer.Rule(rule)))
	}
}

// keywords explains the game's own, and those of the library that some card has.
func (b *rulebook) keywords() {
	used := map[string]bool{}
	for _, card := range b.cards.Cards {
		for _, keyword := range card.Keywords {
			used[keyword.ID] = true
		}
	}
	var lines []string
	for _, field := range b.marks {
		if field.Sort != typed.Keyword || bc.InLibrary(field.Pos.Filename) && !used[field.Name.Text] {
			continue
		}
		line := "- **" + plain(capital(b.Name(field))) + "**"
		if reminder := b.writer.Reminder(field); reminder != "" {
			line = b.Say("{who}: {what}", line, plain(reminder))
		}
		if numbers := b.above["keyword "+field.Name.Text]; numbers != nil {
			line = b.withDetail(line, numbers...)
		}
		lines = append(lines, line)
	}
	if lines != nil {
		b.paragraph("## ", b.Say("Keywords"))
		b.paragraph(strings.Join(lines, "\n"))
	}
}

func (b *rulebook) cardLists() {
	byKind := make([][]string, len(b.cards.Cards))
	for _, card := range b.cards.Cards {
		if card.Private {
			continue
		}
		if byKind[card.KindNumber] == nil {
			byKind[card.KindNumber] = []string{"\n### " + plain(capital(card.Kind.Name)) + "\n"}
		}
		byKind[card.KindNumber] = append(byKind[card.KindNumber], b.cardLine(card))
	}
	if lines := slices.Concat(byKind...); len(lines) > 0 {
		b.out.WriteString("\n## " + b.Say("Cards") + "\n" + strings.Join(lines, "\n") + "\n")
	}
}

func (b *rulebook) withDetail(markdown string, details ...string) string {
	return b.Say("{name} ({detail})", markdown, plain(b.Catalogue.List(details)))
}

func (b *rulebook) cardLine(card catalogue.Card) string {
	var stats []string
	for _, stat := range card.Stats {
		if stat.Telling && stat.Sort == catalogue.Flag {
			stats = append(stats, stat.Name)
		} else if stat.Telling {
			stats = append(stats, stat.Name+" "+strings.ReplaceAll(stat.Words(), ", ", "/"))
		}
	}
	line := "- **" + plain(card.Name) + "**"
	if stats != nil {
		line = b.withDetail(line, stats...)
	}
	if text := card.Reading(); len(text) > 0 {
		line = b.Say("{who}: {what}", line, plain(strings.Join(text, "\n")))
	}
	return line
}

func capital(name string) string {
	for i := range name {
		if i > 0 {
			return strings.ToUpper(name[:i]) + name[i:]
		}
	}
	return strings.ToUpper(name)
}
