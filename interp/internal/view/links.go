package view

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/seen"
)

// identify gives a card its id, and those of the cards that it refers to.
func (v *viewing) identify(card *seen.Card, ref int64) {
	card.ID = v.ID(ref)
	if card.Hidden || v.m.Current(ref).Plain() {
		return
	}
	if info := v.m.Definition(ref); !info.IsCard {
		if source := v.pointTo([]int64{v.m.Link(ref)}); source != nil {
			card.Source = source[0]
		}
		if cards, ok := v.m.Affected(ref); ok {
			card.Targets = v.pointTo(cards.Members)
		} else if len(info.Abilities) > 0 && info.Place != v.Program.Layout.Lasting {
			card.TargetSeats = v.targetSeats(ref, &v.Program.Abilities[info.Abilities[0]])
		}
	}
	for _, stat := range v.style.links {
		if !v.m.IsOf(ref, stat.Kinds) {
			continue
		}
		words := v.words(ref, stat.Stat)
		if state.CountBits(words) == 0 {
			continue
		}
		switch cards := v.pointTo(v.m.Capture(stat.Type, words).Members); {
		case cards == nil:
		case stat.Name.Text == "targets" && !v.m.Definition(ref).IsCard:
			card.Targets = cards
		default:
			card.Links = append(card.Links, seen.Link{Name: stat.name, Label: stat.label, Cards: cards})
		}
	}
}

// affected leaves out the cards that cannot be pointed to: whether a lasting effect is on them would tell
// whether they fit its words.
func (v *viewing) affected(effect int64) (shown state.Value, ok bool) {
	all, ok := v.m.Affected(effect)
	shown.Type = all.Type
	for i, ref := range all.Members {
		if v.m.CanPointTo(ref, v.Seats) {
			shown.Members, shown.Sights = append(shown.Members, ref), append(shown.Sights, all.Sights[i])
		}
	}
	return shown, ok
}

// pointTo sorts the ids, because a set's own order could give cards away.
func (v *viewing) pointTo(refs []int64) (ids []seen.CardID) {
	var taken []int64
	for _, ref := range refs {
		if v.m.CanPointTo(ref, v.Seats) {
			ref = v.m.FirstAlike(ref, v.Seats, taken)
			ids, taken = append(ids, v.ID(ref)), append(taken, ref)
		}
	}
	slices.Sort(ids)
	return ids
}

func (v *viewing) targetSeats(item int64, ability *bytecode.AbilityInfo) (seats []int) {
	for _, target := range ability.Targets {
		if target.Type.Base != bytecode.Player {
			continue
		}
		for _, player := range v.m.Capture(target.Type, v.m.Row(item)[target.At:][:target.Words]).Members {
			if player > 0 && player <= int64(v.m.Seats()) {
				seats = append(seats, int(player)-1)
			}
		}
	}
	return seats
}
