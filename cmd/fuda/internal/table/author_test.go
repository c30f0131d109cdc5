package table

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fuda/fuda/cmd/fuda/internal/mat"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/interp"
)

func copyOf(t testing.TB, folder string) string {
	own := t.TempDir()
	if err := os.CopyFS(own, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	return own
}

func edit(t testing.TB, path, old, new string) {
	data, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(data), old) {
		t.Fatalf("%s has no %q: %v", path, old, err)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(data), old, new, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestSavingASourceReloadsTheGame(t *testing.T) {
	folder := copyOf(t, "testdata/secrets")
	source := filepath.Join(folder, "game.fuda")
	table := started(t, Order{Ruleset: folder, Players: []string{match.Human, "random"}}, interp.Setup{})
	host := connect(t, table.Links().Host)
	host.answer(0)
	host.choose("wait")
	host.await("ask", "in secret")
	played := steps(table)

	edit(t, source, "{you} waits", "{you} lingers")
	host.await("lines", "lingers")

	edit(t, source, "worth n", "wroth n")
	host.await("alerts", `game.fuda:12:\d+: error: there is no stat or keyword &#39;wroth&#39;`)
	edit(t, source, "wroth n", "worth n")
	host.until("no alert", func(p map[string]string) bool { return p["alerts"] == "" })

	edit(t, source, "action wait", "action rest")
	host.await("alerts", "Use the new rules, from before step 3")
	if steps(table) != played {
		t.Fatalf("the game has %d steps of %d", steps(table), played)
	}
	host.do("anyway", request{})
	host.choose("rest")

	key := host.part("key")
	if err := os.WriteFile(filepath.Join(folder, "cards.css"), []byte(".card { color: teal }"), 0o666); err != nil {
		t.Fatal(err)
	}
	host.until("a new look", func(p map[string]string) bool { return p["key"] != key })
	if _, style := host.fetch("GET", "table.css", nil); !strings.Contains(style, "color: teal") {
		t.Error("the style is not served")
	}
}

func TestTheConsoleAndThePast(t *testing.T) {
	table := started(t, Order{Ruleset: "testdata/secrets", Players: []string{match.Human, "random"}}, interp.Setup{})
	host := connect(t, table.Links().Host)
	host.answer(0)
	host.await("ask", "stumble")
	run := func(command string) string {
		epoch, answer := host.part("epoch"), host.do("console", request{Text: command})
		if answer == "" {
			host.until("the change", func(p map[string]string) bool { return p["epoch"] != epoch })
		}
		return answer
	}
	run("card \"<Ace>\": token {\n  worth 10\n}")
	run(`given p1.hand: "<Ace>"`)
	host.await("hand", "&lt;Ace&gt;")
	if got := run("eval max(token in p1.hand, it.worth)"); got != "10" {
		t.Errorf("eval gives %s", got)
	}
	host.choose("show &lt;Ace&gt;")
	recording := filepath.Join(t.TempDir(), "ace.fuda")
	run("record " + recording)
	if text, _ := os.ReadFile(recording); !strings.Contains(string(text), `scenario "ace"`) {
		t.Errorf("the recording is %s", text)
	}

	host.do("look", request{Number: 2})
	parts := host.until("the past", func(p map[string]string) bool { return strings.Contains(p["ask"], "earlier point") })
	if strings.Contains(parts["board"]+parts["lines"], "Ace") || strings.Contains(parts["board"], "South") {
		t.Errorf("the past shows what came later, or is hidden:\n%s", parts["board"])
	}
	host.do("branch", request{})
	host.await("ask", "stumble")
	if steps(table) != 2 {
		t.Errorf("the branch has %d steps", steps(table))
	}
}

func TestACardThatCanBeSetSaysWhyItCannotBePlayed(t *testing.T) {
	table := started(t, Order{Ruleset: "gate-ruler", Players: []string{match.Human, "random"}}, interp.Setup{Seed: 3})
	host := connect(t, table.Links().Host)
	for host.question(); !strings.Contains(host.part("ask"), ">summon "); host.question() {
		host.answer(strings.Count(host.part("ask"), "data-option") - 1)
	}
	host.do("console", request{Text: `given p1.hand: "Ember Talisman"; for u in unit { delete u }`})
	host.await("lines", "used the console")
	card, _ := strconv.Atoi(host.await("ask", `data-card="(\d+)"[^>]*>set Ember Talisman`))
	answer := host.do("whynot", request{Card: interp.CardID(card)})
	if !strings.Contains(answer, "there is no legal target") {
		t.Errorf("the answer is %s", answer)
	}

	for !strings.Contains(host.part("ask"), ">attack ") {
		host.answer(strings.Count(host.part("ask"), "data-option") - 1)
		host.question()
	}
	card, _ = strconv.Atoi(host.await("board", `aria-label="Knight" data-id="(\d+)"`))
	answer = host.do("whynot", request{Card: interp.CardID(card)})
	if !strings.Contains(answer, "first pick what to attack") {
		t.Errorf("of an attacker, the answer is %s", answer)
	}
	if rules := host.do("rules", request{}); !regexp.MustCompile("(?s)What you can do.*GR-29<.*The other rules.*GR-2<.*GR-10<").MatchString(rules) {
		t.Errorf("the rules are %s", rules)
	}
}

func TestConcedingStopsABotsSearch(t *testing.T) {
	table := started(t, Order{Ruleset: "testdata/endless", Players: []string{match.Human, "mcts:100000"}}, interp.Setup{})
	host := connect(t, table.Links().Host)
	host.answer(0)
	for table.stopSearch.Load() == nil {
		time.Sleep(time.Millisecond)
	}
	host.do("concede", request{})
	host.await("ask", "You lose to p2")
	if got := steps(table); got != 2 {
		t.Errorf("the game has %d steps, so the bot has moved", got)
	}
}

// The journal is read as a crash leaves it: the table that wrote it is still open.
func TestAJournalGivesBackEachKindOfStep(t *testing.T) {
	order := Order{Ruleset: "testdata/skirmish", Players: []string{match.Human, "random"}}
	table := started(t, order, interp.Setup{Seed: 3})
	host := connect(t, table.Links().Seats[0].URL)
	host.do("name", request{Text: "Ann"})
	host.choose("summon Ox")
	host.do("cancel", request{Question: host.question()})
	host.choose("pass")
	host.question()
	host.do("note", request{Text: "slow"})
	host.do("concede", request{})
	host.await("ask", "You lose to p2")

	slots, _ := store.Journals()
	file, err := os.OpenFile(slots[0].Path(), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	file.WriteString(`{"choice": {"se`)
	file.Close()
	left, err := ReadLeft(slots[0])
	if err != nil {
		t.Fatal(err)
	}
	resumed, err := left.replay()
	if err != nil {
		t.Fatal(err)
	}
	got, _ := resumed.Save()
	want, _ := inspect(table, func(g *game) *interp.Game { return g.played().Clone() }).Save()
	if string(got) != string(want) || left.Seats[0].Name != "Ann" {
		t.Errorf("the resumed game has %d steps of %d, and the seats %v", resumed.Steps(), steps(table), left.Seats)
	}
}

// BenchmarkEdit times a saved edit of Gate Ruler until a page has it, 100 steps into a game.
func BenchmarkEdit(b *testing.B) {
	folder := copyOf(b, "../../../../rulesets/gate-ruler")
	source := filepath.Join(folder, "mine.fuda")
	played := newGame(b, folder, interp.Setup{})
	for range 100 {
		played.Choose(0)
	}
	table, _ := served(b, Config{})
	if err := table.Start(Order{Ruleset: folder, Language: "en"}, played, false, nil); err != nil {
		b.Fatal(err)
	}
	host := connect(b, table.Links().Host)
	for b.Loop() {
		epoch := host.part("epoch")
		os.WriteFile(source, []byte("card \"Mine "+time.Now().Format("150405.000")+"\": unit { hp 1 }"), 0o666)
		host.until("the edit", func(p map[string]string) bool { return p["epoch"] != epoch })
	}
}

func TestAQuestionSaysWhatLedToIt(t *testing.T) {
	table := started(t, Order{Ruleset: "testdata/skirmish"}, interp.Setup{Seed: 3})
	first, second := connect(t, table.Links().Seats[0].URL), connect(t, table.Links().Seats[1].URL)
	second.do("stops", request{Yes: true})
	first.await("ask", "priority: act, or pass")
	first.choose("cast Wager")
	first.choose("pass")
	second.await("ask", `class="latest[^>]*><b[^>]*>p1</b>[^<]*Wager`)
	second.do("concede", request{Seat: 1})
	second.await("ask", "You lose to p1")
	first.await("ask", "You win")
}

func TestAQuestionIsSetApartFromWhatExplainsIt(t *testing.T) {
	g := started(t, Order{Ruleset: "examples/kuhn"}, interp.Setup{}).game
	for _, asked := range []string{"use it?", "使いますか？"} {
		var open match.Question
		open.Prompt, open.Menu = asked+" Draw a card. Why? Who knows.", true
		q := g.worded(open, mat.Scene{})
		if q.Words[0].Text != asked || q.Detail[0].Text != "Draw a card. Why? Who knows." {
			t.Errorf("it asks %v, and adds %v", q.Words, q.Detail)
		}
	}
}
