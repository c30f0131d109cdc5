package mat

import (
	"testing"

	"github.com/fuda/fuda/interp"
)

func TestACardWithSomethingOnItIsNotStackedWithItsCopies(t *testing.T) {
	d := drawing{attached: map[interp.CardID][]string{2: {"Sword"}}}
	zone := interp.Zone{Cards: []interp.Card{{ID: 1, Name: "Wolf"}, {ID: 2, Name: "Wolf"}, {ID: 3, Name: "Wolf"}}}
	if stacks := d.bunches(zone); len(stacks) != 2 || len(stacks[0]) != 2 || stacks[1][0].ID != 2 {
		t.Errorf("the stacks are %+v", stacks)
	}
}
