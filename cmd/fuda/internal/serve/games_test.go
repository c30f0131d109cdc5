package serve

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// twins is one game twice. The direct one is never saved or loaded.
type twins struct {
	served int64
	direct *interp.Game
	loadAt int // the turn at which the served game is replaced by its save
	turns  int
}

// wireDecision and wireZone are the fields that the protocol promises, apart from the server's own types.
type wireDecision struct {
	Over            bool
	Seat            int
	Prompt          string
	Options         []struct{ Text, Card string }
	Scores, Winners []int
}

type wireZone struct {
	Name  string
	Owner *int
	Cards []wireCard
}

type wireCard struct {
	Name   string
	Hidden bool
}

func (c client) sameDecision(game *interp.Game, got string) {
	c.Helper()
	open := game.Decision()
	want := wireDecision{Over: game.Over(), Seat: open.Seat, Prompt: open.Prompt}
	for _, option := range open.Options {
		want.Options = append(want.Options, struct{ Text, Card string }{option.Text, option.Card})
	}
	if result := game.Result(); game.Over() {
		want.Scores, want.Winners = result.Scores, append([]int{}, result.Winners...)
	}
	same(c, "the decision", want, decode[wireDecision](c, got))
}

func (c client) sameSight(pair *twins, seat int) {
	c.Helper()
	position, err := pair.direct.View(interp.Seat(seat))
	c.check(err)
	zones := mapped(position.Zones, func(z interp.Zone) wireZone {
		return wireZone{z.Name, seatOrNone(z.Owner), mapped(z.Cards, func(c interp.Card) wireCard { return wireCard{c.Name, c.Hidden} })}
	})
	same(c, "the view", zones, decode[struct{ Zones []wireZone }](c, c.call("view", `"game":%d,"seat":%d`, pair.served, seat)).Zones)
	lines := slices.Concat(pair.direct.StepLogs(interp.Seat(seat), 0)...)
	got := decode[events](c, c.call("events", `"game":%d,"seat":%d,"since":0`, pair.served, seat)).Events
	same(c, "the events", mapped(lines, func(l interp.LogLine) string { return l.Text }), mapped(got, func(l line) string { return l.Text }))
}

func (c client) takeTurn(pair *twins, random *rand.Rand) {
	if pair.turns++; pair.turns == pair.loadAt {
		loaded := c.open("load", `"save":%s`, c.save(pair.served))
		c.call("close", `"game":%d`, pair.served)
		pair.served = loaded
		c.sameDecision(pair.direct, c.call("decision", `"game":%d`, loaded))
	}
	if pair.direct.Steps() > 0 && random.IntN(6) == 0 {
		c.call("events", `"game":%d,"seat":0`, pair.served) // so that the undo has a log to cut
		c.check(pair.direct.Undo())
		c.sameDecision(pair.direct, c.call("undo", `"game":%d`, pair.served))
		return
	}
	option := random.IntN(len(pair.direct.Decision().Options))
	c.check(pair.direct.Choose(option))
	c.sameDecision(pair.direct, c.call("choose", `"game":%d,"option":%d`, pair.served, option))
}

func TestInterleavedGamesEqualTheGoAPI(t *testing.T) {
	const games = 1000
	c, random := newClient(t), rand.New(rand.NewPCG(1, 2))
	every, small := slices.Concat(load.BuiltIn(), load.Examples()), []string{"examples/kuhn", "examples/leduc"}
	compiled := map[string]*dsl.Program{}
	for _, name := range every {
		ruleset, err := load.Ruleset(name, nil)
		c.check(err)
		compiled[name], err = ruleset.Compile()
		c.check(err)
	}
	var playing []*twins
	for i := range games {
		name, loadBy := every[i%len(every)], 50
		if i >= len(every) {
			name = small[i%len(small)]
		}
		if slices.Contains(small, name) {
			loadBy = 12 // most end sooner, and a save costs more than such a game
		}
		seed := random.Uint64()
		direct, err := interp.New(compiled[name], interp.Setup{Seed: seed})
		c.check(err)
		playing = append(playing, &twins{served: c.open("new", `"ruleset":%q,"seed":%d`, name, seed), direct: direct, loadAt: 1 + random.IntN(loadBy)})
	}
	turns := 0
	for ; len(playing) > 0; turns++ {
		i := random.IntN(len(playing))
		if pair := playing[i]; pair.direct.Over() {
			c.sameSight(pair, 0)
			c.call("close", `"game":%d`, pair.served)
			playing = slices.Delete(playing, i, i+1)
		} else {
			c.takeTurn(pair, random)
		}
	}
	t.Logf("%d choices and undos, %d loads", turns-games, c.server.lastID-games)
	same(t, "programs compiled", len(every), len(c.server.programs.recent))
}

// Two games differ only in p1's card, and in how many events p1 alone has seen.
func TestSecretsDoNotLeak(t *testing.T) {
	sights := func(settings, seat string) (all string) {
		c := newClient(t)
		game := c.open("new", pocket+`,"set":{%s}`, settings)
		for range 4 {
			c.call("choose", `"game":%d,"option":0`, game)
			seen := c.call("events", `"game":%d,"seat":%s,"since":0`, game, seat)
			all += seen + c.call("events", `"game":%d,"seat":%s`, game, seat) + c.call("view", `"game":%d,"seat":%s`, game, seat)
			for _, question := range []string{``, `,"event":1`, `,"event":2`, `,"event":3`, `,"event":99`, `,"card":"Wolf","stat":"power"`, `,"card":"Wolg","stat":"power"`} {
				all += c.send(requestLine("why", `"game":1,"seat":`+seat+question))
			}
		}
		return all
	}
	const plain, rich = `"wolf":false`, `"wolf":true,"whispers":3`
	for _, seat := range []string{`1`, `"spectator"`} {
		same(t, "what "+seat+" is told", sights(plain, seat), sights(rich, seat))
	}
	for _, seat := range []string{`0`, `"judge"`} {
		for _, secret := range []string{"whisper 3: Wolf", `"name":"Wolf"`, "has power 3"} {
			if !strings.Contains(sights(rich, seat), secret) {
				t.Errorf("%s is not told %s", seat, secret)
			}
		}
	}
}

func TestASeatNeverReadsOfCardsInOtherHands(t *testing.T) {
	c := newClient(t)
	c.open("new", `"ruleset":"examples/hearts","seed":5`)
	held, told, checked := map[string]bool{}, "", 0
	for over := false; !over; over = decode[wireDecision](c, c.call("choose", `"game":1,"option":0`)).Over {
		seen := c.call("events", `"game":1,"seat":0`)
		told += seen + c.call("view", `"game":1,"seat":0`)
		for _, event := range decode[events](c, seen).Events {
			told += c.call("why", `"game":1,"seat":0,"event":%d`, event.ID)
		}
		for _, z := range decode[struct{ Zones []wireZone }](c, c.call("view", `"game":1,"seat":"judge"`)).Zones {
			for _, card := range z.Cards {
				if z.Name == "hand" && *z.Owner == 0 {
					held[card.Name] = true // it may pass the card on
				} else if z.Name == "hand" && !held[card.Name] {
					if checked++; strings.Contains(told, card.Name) {
						t.Fatalf("p1 is told of p%d's %s", *z.Owner+1, card.Name)
					}
				}
			}
		}
	}
	if checked < 39 {
		t.Errorf("only %d cards were checked", checked)
	}
}

func TestEventsAreThoseOfTheLastChoice(t *testing.T) {
	c := newClient(t)
	c.open("new", kuhn)
	texts := func(game int64) []string {
		return mapped(decode[events](c, c.call("events", `"game":%d,"seat":1`, game)).Events, func(l line) string { return l.Text })
	}
	c.call("choose", `"game":1,"option":1`)
	same(t, "after a bet", []string{"p1 bets 1", "p1's score goes down by 1, to -2"}, texts(1))
	c.call("undo", `"game":1`)
	c.call("choose", `"game":1,"option":0`)
	same(t, "after a pass instead", []string{"p1 passes"}, texts(1))
	same(t, "after a load", []string{"p1 passes"}, texts(c.open("load", `"save":%s`, c.save(1))))
}

func seatOrNone(seat int) *int {
	if seat < 0 {
		return nil
	}
	return &seat
}

func TestEachSeatHasItsOwnLanguage(t *testing.T) {
	c := newClient(t)
	c.open("new", `"ruleset":"examples/hearts","seed":1`)
	first := func(seat int) string {
		return decode[events](c, c.call("events", `"game":1,"seat":%d,"since":0`, seat)).Events[0].Text
	}
	same(t, "before", "the pack is shuffled", first(1))
	c.call("language", `"game":1,"seat":1,"language":"ja"`)
	same(t, "the seat", "山札がシャッフルされた", first(1))
	same(t, "another seat", "the pack is shuffled", first(0))
	if view := string(c.call("view", `"game":1,"seat":1`)); !strings.Contains(view, `"name":"hand","label":"手札"`) {
		t.Errorf("the view has no label for the hand: %.300s", view)
	}
}
