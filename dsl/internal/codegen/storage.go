package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// storage is where a field is kept.
type storage struct {
	kind    bc.Storage
	addr    bc.Addr // of the game's variable, the players' array or the flag's set
	index   int32   // its offset in a row, or which flag or derived stat it is
	printed int32   // its offset in a definition
}

func (g *generator) layOutFields() {
	g.out.Flags = make([]bc.FlagInfo, 1)
	for _, field := range g.live.Fields {
		var s storage
		if field.Printed {
			s.printed, g.printed = g.printed, g.printed+int32(g.words(field.Type))
		}
		switch words := g.storedWords(field.Type); {
		case field.Holder == model.OfGame:
			s.kind, s.addr = bc.InGame, g.allocate(words)
			copy(g.out.Memory[s.addr:], field.Default)
		case field.Holder == model.OfPlayer:
			s.kind, s.addr = bc.InPlayer, g.allocate(words*g.model.MaxPlayers)-bc.Addr(words)
			for player := 1; player <= g.model.MaxPlayers; player++ {
				copy(g.out.Memory[int(s.addr)+player*words:], field.Default)
			}
		case field.Printed && !g.live.Derived[field]:
			s.kind, s.index = bc.InDefinition, s.printed
		case field.Type == model.Bool:
			s.kind, s.index = bc.InFlag, g.newFlag(field, s.printed)
			s.addr = g.out.Flags[s.index].Set
		case g.live.Derived[field]:
			s.kind, s.index = bc.InDerived, int32(len(g.out.Derived))
			g.out.Derived = append(g.out.Derived, bc.DerivedStat{
				Printed: s.printed, Row: g.extendRows(field, words), Words: int32(words), Formulas: g.live.Formulas[field],
			})
		default:
			s.kind, s.index = bc.InRow, g.extendRows(field, words)
		}
		g.storage[field] = s
	}
	g.layOutInstances()
	g.layOutIdentities()
	core, l := g.model.Core, g.layout
	l.Seats, l.Players, l.Scores = g.storage[core.Seats].addr, g.storage[core.Players].addr, g.storage[core.Score].addr
	l.FaceDown, g.itemWords = g.storage[core.FaceDown].index, int32(len(l.ItemRow))
	l.Announcing = g.storage[core.Announcing].addr
	l.Resolving, l.Chain = g.storage[core.Resolving].addr, g.storage[core.Chain].addr
	if l.Cause, l.Depth = g.storage[core.Cause].index, g.storage[core.Depth].index; g.live.Derived[core.Blank] {
		l.Blank = g.storage[core.Blank].index
	}
	l.RowSize = max(len(l.CardRow), len(l.ItemRow))
}

func (g *generator) newFlag(field *model.Field, printed int32) int32 {
	flag := bc.FlagInfo{Set: g.allocateSets(1), Default: slices.Contains(field.Default, 1), Derived: field.Printed, Offset: printed}
	flag.Single, flag.InPlace = field.Single, field.InPlace != nil
	if field.Printed && !g.out.Reference {
		flag.Mask = g.printedMask(field, model.Lt, 0)
	}
	g.out.Flags = append(g.out.Flags, flag)
	return int32(len(g.out.Flags) - 1)
}

// MaxKeywordLimits is how many of a keyword's abilities can have `once per`: each takes a bit of one word.
const MaxKeywordLimits = 64

// layOutInstances is for the keywords with abilities that effects give or take. A card can have such
// a keyword several times, each with uses of its own.
func (g *generator) layOutInstances() {
	limits := map[*model.Field]int{}
	for _, a := range g.live.Abilities {
		if a.Keyword == nil || !g.live.Derived[a.Keyword] {
			continue
		}
		keyword := g.storage[a.Keyword]
		if g.out.Flags[keyword.index].Own == 0 {
			own := g.newFlag(a.Keyword, keyword.printed)
			g.out.Flags[keyword.index].Own = own
		}
		if a.Once == nil {
			continue
		}
		if limits[a.Keyword] == MaxKeywordLimits {
			g.errs.Errorf(a.Pos, "limit", "a keyword has at most %d abilities with 'once per'; split it in two", MaxKeywordLimits)
		}
		limit := &g.out.Flags[g.storage[a.Once].index]
		limit.Keyword, limit.UseBit = keyword.index, 1<<limits[a.Keyword]
		limits[a.Keyword]++
	}
}

// describeFields comes when the size of a row is known.
func (g *generator) describeFields() {
	l, core := g.layout, g.model.Core
	l.FlagsAt = int32(l.RowSize)
	l.RowSize += wordsFor(len(g.out.Flags) - 1)
	l.CardRow, l.ItemRow, l.RowReaders = padded(l.CardRow, l.RowSize), padded(l.ItemRow, l.RowSize), make([]int64, l.RowSize)
	nearCounts := g.boundCounts()
	machinery := []*model.Field{core.Chain, core.Depth, core.Resolving, core.Announcing}
	for _, field := range g.live.Fields {
		if !field.Hidden {
			g.out.Stats = append(g.out.Stats, g.describeField(field))
		}
		if !field.Printed && !slices.Contains(machinery, field) {
			stat := g.describeField(field)
			stat.NearCount, stat.InOrder = nearCounts[field], g.live.InOrder[field]
			g.out.State = append(g.out.State, stat)
		}
		switch s := g.storage[field]; s.kind {
		case bc.InFlag:
			g.out.Flags[s.index].Readers = g.readers.fields[field]
		case bc.InRow:
			for i := range int32(g.storedWords(field.Type)) {
				l.RowReaders[s.index+i] |= g.readers.fields[field]
			}
		}
	}
}

// extendRows gives a field its words. Cards and items have different variables in the same words.
func (g *generator) extendRows(field *model.Field, words int) int32 {
	var rows []*[]int64
	if field.Kinds.Meets(g.model.Core.CardKinds) {
		rows = append(rows, &g.layout.CardRow)
	}
	if !field.Kinds.Within(g.model.Core.CardKinds) {
		rows = append(rows, &g.layout.ItemRow)
	}
	at := max(len(*rows[0]), len(*rows[len(rows)-1]))
	for _, row := range rows {
		*row = padded(*row, at+words)
		copy((*row)[at:], field.Default)
	}
	return int32(at)
}

func padded(row []int64, size int) []int64 { return append(row, make([]int64, size-len(row))...) }

func (g *generator) describeField(field *model.Field) bc.Stat {
	s := g.storage[field]
	stat := bc.Stat{Name: field.Name, Type: field.Type.Type, Kinds: field.Kinds, Storage: s.kind, Index: s.index, Printed: field.Printed, Offset: s.printed}
	stat.Public = field.Public
	if field.Holder != model.OfObject {
		stat.Index = int32(s.addr)
	}
	if len(field.Default) > 0 {
		stat.Default = field.Default[0]
	}
	for _, amount := range field.Amounts {
		stat.Amounts = append(stat.Amounts, g.describeField(amount))
	}
	return stat
}
