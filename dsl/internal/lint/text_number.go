package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var textNumber = Check{
	Code: "text-number",
	Doc: `A number in a card's printed text, in plain or full-width digits, that the card's abilities do not have.

A number counts if it is in the abilities, the keywords, the verbs and defs that they use or the cards that they
name; or if it is a stat that they use, that the text names, or that few cards of the kind have. 0 and 1 often go
without saying, so they are reported only if the effect has a number that the text lacks. Words such as "two"
are not read.`,
	Run: func(p *Pass) {
		text := p.Program.Core.Text
		t := &texts{Pass: p, ofFunc: map[*model.Func]numbers{}, ofKeyword: map[*model.Field]numbers{}, given: map[statOfKind]int{}}
		for _, a := range p.Live.Abilities {
			if a.Keyword != nil {
				if t.ofKeyword[a.Keyword] == nil {
					t.ofKeyword[a.Keyword] = numbers{}
				}
				t.ability(a, nil, t.ofKeyword[a.Keyword])
			}
		}
		for _, d := range p.Program.Definitions[1:] {
			if d.Private {
				continue
			}
			t.given[statOfKind{nil, d.Kind}]++
			for field := range d.Printed {
				t.given[statOfKind{field, d.Kind}]++
			}
		}
		for _, d := range p.Program.Definitions[1:] {
			if at, ok := p.Source.texts[d.Pos]; ok && len(d.Printed[text]) > 0 {
				t.check(d, p.Program.Texts[d.Printed[text][0]], at)
			}
		}
	},
}

const textStat = "text" // of the prelude's cards

// numbers has those that a card can account for, without their signs. Those that are true are
// amounts that its own abilities write out.
type numbers map[int64]bool

func (ns numbers) add(n int64, written bool) { ns[max(n, -n)] = written || ns[max(n, -n)] }

func (ns numbers) addSet(set int64) {
	for n := range int64(bc.MaxSmallSet + 1) {
		if set>>n&1 != 0 {
			ns.add(n, n <= 1)
		}
	}
}

func (ns numbers) addAll(others numbers) {
	for n := range others {
		ns.add(n, false)
	}
}

type statOfKind struct {
	field *model.Field // nil counts all the kind's cards
	kind  *model.Kind
}

type texts struct {
	*Pass
	ofFunc    map[*model.Func]numbers
	ofKeyword map[*model.Field]numbers
	given     map[statOfKind]int
}

var digits = regexp.MustCompile(`\d{1,3}(,\d{3})+\b|\d+`)

// numbersIn reads full-width digits too, but not signs such as ① and ².
func numbersIn(text string) (found []int64) {
	plain := strings.Map(func(r rune) rune {
		if r >= '０' && r <= '９' || r == '，' {
			return r - '０' + '0'
		}
		return r
	}, text)
	for _, word := range digits.FindAllString(plain, -1) {
		if n, err := strconv.ParseInt(strings.ReplaceAll(word, ",", ""), 10, 64); err == nil {
			found = append(found, n)
		}
	}
	return found
}

func (t *texts) check(d *model.Definition, text string, at diag.Pos) {
	printed := numbersIn(text)
	if len(printed) == 0 {
		return
	}
	has, folded := numbers{}, bc.Fold(text)
	for _, a := range d.Abilities {
		t.ability(a, d, has)
	}
	t.name(d, has)
	for field := range d.Printed {
		named := strings.Contains(folded, bc.Fold(field.Name.Text)) ||
			slices.ContainsFunc(field.Name.Aliases, func(a bc.Alias) bool { return strings.Contains(folded, bc.Fold(a.Text)) })
		if has.addAll(t.ofKeyword[field]); named || field.Keyword || len(d.Abilities) == 0 || 4*t.given[statOfKind{field, d.Kind}] < t.given[statOfKind{nil, d.Kind}] {
			stat(d, field, has)
		}
	}
	var unprinted []int64
	for n, written := range has {
		if written && n > 1 && !slices.Contains(printed, n) {
			unprinted = append(unprinted, n)
		}
	}
	for _, n := range printed {
		if written, ok := has[n]; n > 1 && !ok || n <= 1 && !written && len(unprinted) > 0 {
			hint := ""
			if len(unprinted) > 0 {
				hint = fmt.Sprintf("; they have %d, which the text has not", slices.Min(unprinted))
			}
			warning := t.Warnf(at, "the text says %d, but this card's abilities have no such number%s", n, hint)
			if len(d.Abilities) == 1 {
				warning.Related = []diag.Note{{Pos: d.Abilities[0].Pos, Message: "this is what it does"}}
			}
			return
		}
	}
	t.Clear(at)
}

func (t *texts) name(d *model.Definition, has numbers) {
	for _, alias := range append(slices.Clip(d.Name.Aliases), bc.Alias{Text: d.Name.Text}) {
		for _, n := range numbersIn(alias.Text) {
			has.add(n, n <= 1)
		}
	}
}

func stat(d *model.Definition, field *model.Field, has numbers) {
	switch words := d.Printed[field]; {
	case len(words) == 0:
	case field.Type.Base == bc.Int && field.Type.Shape == bc.Set:
		has.addSet(words[0])
	case field.Type.Base == bc.Int || field.Type.Shape == bc.List: // whose first word is its length
		for _, n := range words {
			has.add(n, n <= 1)
		}
	}
}

// ability adds the numbers of an ability, which is card's own unless that is nil.
func (t *texts) ability(a *model.Ability, card *model.Definition, has numbers) {
	if a.Once != nil || a.Next {
		has.add(1, true)
	}
	for _, part := range a.Parts() {
		part.Walk(func(n *model.Node) {
			t.node(n, has)
			switch {
			case n.Op == model.Spawn:
				for _, inner := range n.Definition.Abilities {
					t.ability(inner, card, has)
				}
			case n.Func != nil:
				has.addAll(t.function(n.Func))
			case n.Field != nil && card != nil:
				stat(card, n.Field, has)
			}
			if n.Op == model.Change && card != nil && len(card.Printed[n.Field]) == 1 && len(n.Args[1].Args) == 2 {
				// "This has 5000 power there" may be written as a bonus.
				base, bonus := card.Printed[n.Field][0], n.Args[1].Args[1].Int
				has.add(base+bonus, false)
				has.add(base-bonus, false)
			}
			if n.Op == model.Do || n.Op == model.Change || n.Op == model.Assign && n.Args[0].Local != nil && n.Args[0].Local.Name != "" || n.Op == model.Instr {
				for _, arg := range n.Args {
					if arg.Op == model.Const && arg.Type == model.Int {
						has.add(arg.Int, true)
					}
				}
			}
		})
	}
}

func (t *texts) node(n *model.Node, has numbers) {
	switch {
	case n.Op == model.Const && n.Type == model.Int:
		has.add(n.Int, false)
	case n.Op == model.Const && n.Type.Base == bc.Int:
		has.addSet(n.Int)
	case n.Op == model.Const && n.Type.Is(bc.Definition) && n.Int != 0:
		named := t.Program.Definitions[n.Int]
		t.name(named, has)
		for field := range named.Printed {
			stat(named, field, has)
		}
	case n.Op == model.Lt || n.Op == model.Le: // "3 or less" may be written `< 4`
		for _, arg := range n.Args {
			if arg.Op == model.Const && arg.Type == model.Int {
				has.add(arg.Int-1, false)
				has.add(arg.Int+1, false)
			}
		}
	case n.Op == model.Choose && n.Type.Base != bc.Int:
		has.add(1, true) // "1 unit"
	}
}

// function has the numbers in a function and in the effects and defs that it uses. What other
// events go on to do is not the card's to say.
func (t *texts) function(f *model.Func) numbers {
	if t.ofFunc[f] == nil {
		has := numbers{}
		t.ofFunc[f] = has
		for _, part := range f.Parts() {
			part.Walk(func(n *model.Node) {
				switch t.node(n, has); {
				case n.Op == model.Spawn:
					for _, inner := range n.Definition.Abilities {
						t.ability(inner, nil, has)
					}
				case n.Func != nil && n.Func.Sort <= model.Effect:
					has.addAll(t.function(n.Func))
				}
			})
		}
	}
	return t.ofFunc[f]
}
