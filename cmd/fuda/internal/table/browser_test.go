package table

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/fuda/fuda/cmd/fuda/internal/browsertest"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/interp"
)

var (
	games    = flag.String("games", "examples/kuhn,testdata/skirmish", "the rulesets to play by clicks")
	language = flag.String("language", "en", "the language to play them in")
	shots    = flag.String("shots", "", "a folder for screenshots; each game then stops after -clicks")
	bot      = flag.String("bot", "random", "who plays the other seats")
	seed     = flag.Uint64("seed", 3, "the games' seed")
	clicks   = flag.Int("clicks", 8, "the clicks before the screenshots")
)

//go:embed testdata/clicks.js
var clicker string

// tab is a page in Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	browsertest.Do(b.t, b.ctx, steps...)
}

func evaluate[T any](b tab, script string) T {
	b.t.Helper()
	return browsertest.Get(b.t, b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

func (b tab) look(width, height int64, scheme string) {
	b.do(chromedp.EmulateViewport(width, height))
	features := []*emulation.MediaFeature{
		{Name: "prefers-reduced-motion", Value: "reduce"}, {Name: "prefers-color-scheme", Value: scheme},
	}
	media := emulation.SetEmulatedMediaParams{Features: features}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
		b.t.Fatal(err)
	}
	evaluate[bool](b, `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
}

func (b tab) open(url string) {
	b.look(1440, 900, "light")
	b.do(chromedp.Navigate(url))
	evaluate[bool](b, clicker+"; true")
}

// wait returns the text of the first element that a selector finds, once that has some words.
func (b tab) wait(selector, words string) string {
	b.t.Helper()
	const script = `new Promise((done) => {
		const start = Date.now(), timer = setInterval(() => {
			const found = [...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q));
			if (!found && Date.now() - start < 120000) return;
			clearInterval(timer);
			done(found ? "+" + found.textContent : document.body.innerText);
		}, 5);
	})`
	text, found := strings.CutPrefix(evaluate[string](b, fmt.Sprintf(script, selector, words)), "+")
	if !found {
		b.t.Fatalf("no %s with '%s' came:\n%s", selector, words, text)
	}
	return text
}

type click struct {
	X, Y          float64
	What, Covered string
	Over          bool
}

// click clicks, with the mouse, the element that wait finds.
func (b tab) click(selector, words string) {
	b.t.Helper()
	b.wait(selector, words)
	point := fmt.Sprintf("; pointOf(shown(%q).find((e) => e.textContent.includes(%q)))", selector, words)
	b.press(evaluate[click](b, clicker+point))
}

func (b tab) press(c click) {
	b.t.Helper()
	if c.Covered != "" {
		b.t.Fatalf("cannot click: %s", c.Covered)
	}
	b.do(chromedp.MouseClickXY(c.X, c.Y))
}

// play clicks at random until the game is over, or so many times, and counts the clicks on cards.
func (b tab) play(most int) (clicks, onCards int) {
	for ; ; clicks++ {
		if clicks >= most && !evaluate[bool](b, `shown("#detail[open]").length > 0`) {
			return clicks, onCards
		}
		c := evaluate[click](b, "nextClick()")
		if c.Over {
			return clicks, onCards
		} else if strings.Contains(c.What, "piece") {
			onCards++
		}
		b.press(c)
	}
}

// pass passes, if it is asked to, until an element is there.
func (b tab) pass(selector string) {
	b.t.Helper()
	for b.wait(selector+", .slip", ""); !evaluate[bool](b, fmt.Sprintf("shown(%q).length > 0", selector)); {
		evaluate[bool](b, `if (shown(".slip:not(.lasts)").length) shown(".declines .option")[0]?.click();
			new Promise((done) => setTimeout(done, 100, true))`)
	}
}

func (b tab) shoot(name string) {
	if *shots == "" {
		return
	}
	picture := browsertest.Get(b.t, b.ctx, chromedp.CaptureScreenshot())
	if err := os.WriteFile(filepath.Join(*shots, name+".png"), picture, 0o666); err != nil {
		b.t.Fatal(err)
	}
}

// checkLayout looks at a page on a desk and on a phone.
func (b tab) checkLayout(name string) {
	for _, size := range [][2]int64{{390, 844}, {1440, 900}} {
		for _, scheme := range []string{"dark", "light"} {
			if scheme == "dark" && *shots == "" {
				continue
			}
			b.look(size[0], size[1], scheme)
			b.shoot(fmt.Sprintf("%s-%s-%d-%s", name, *language, size[0], scheme))
		}
		if faults := evaluate[[]string](b, "faults()"); len(faults) > 0 {
			b.t.Errorf("at %d by %d: %q", size[0], size[1], faults)
		}
	}
}

func TestInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	for ruleset := range strings.SplitSeq(*games, ",") {
		t.Run("a whole game of "+filepath.Base(ruleset), func(t *testing.T) {
			order := Order{Ruleset: ruleset, Language: *language, Players: []string{match.Human, *bot}}
			table, b := started(t, order, interp.Setup{Seed: *seed}), tab{t, browser}
			b.open(table.Links().Host)
			before, _ := b.play(*clicks)
			if evaluate[click](b, "nextClick().then((click) => ((answered = ''), click))"); *shots != "" {
				evaluate[bool](b, `shown("#hand .piece, #board .piece")[0]?.focus(), document.activeElement.blur(), true`)
			}
			b.checkLayout(filepath.Base(ruleset))
			if *shots != "" {
				return
			}
			after, onCards := b.play(20_000)
			b.wait("#result", "")
			t.Logf("%d clicks, %d of the last %d on cards; %d steps", before+after, onCards, after, steps(table))
		})
	}

	t.Run("a table explains itself", func(t *testing.T) {
		order := Order{Ruleset: "testdata/skirmish", Players: []string{match.Human, "random"}}
		table, b := started(t, order, interp.Setup{Seed: 3}), tab{t, browser}
		b.open(table.Links().Host)
		b.click("header button", "Menu")
		b.click("#menu button", "Console")
		b.do(chromedp.SendKeys(chromedp.CSS("#bench textarea"), `given p1.hand: "Giant", "Ox", "Rally", "Wager"`+kb.Enter))
		b.click("#hand .piece", "Giant")
		b.wait("#detail blockquote", "A card's level is at most the number of the turn.")
		b.shoot("why-not")
		b.do(chromedp.KeyEvent(kb.Escape))

		b.click("#hand .lit", "Ox")
		b.click("#detail .option", "summon Ox")
		b.wait(".yours .lit[data-slot]", "right")
		b.do(chromedp.KeyEvent(kb.Escape))
		b.click("#ask .option", "summon Ox")
		b.click(".yours .lit[data-slot]", "right")
		b.wait(`.yours [data-slot="right"] .pictured`, "Ox")

		b.click("#ask .option", "cast Rally")
		b.pass(".yours .stat.up")
		b.click(".yours .piece", "Ox")
		b.click("#detail .stat.up", "3")
		b.wait("#detail .reason", "makes it 3")
		b.shoot("why-stat")
		b.click("#detail .close", "")
		b.click("#lines [data-line]", "resolves")
		b.wait("#sheet .reasons", "because")
		b.click("#sheet button", "Close")

		b.click("#ask .option", "cast Wager")
		b.pass("#ask form")
		b.do(chromedp.SetValue(chromedp.CSS("#ask [type=number]"), "17"))
		b.shoot("number")
		b.click("#ask form button", "OK")
		b.wait(".yours .plate", "score 17")
		b.click("#ask button", "Hint")
		b.wait("#ask .hinted", "")
		b.wait("#ask .advice", "A bot would choose: ")
		b.click("#ask button", "Undo")
		b.wait("#ask form", "")
	})

	t.Run("two seats and a spectator, and a name that stays text", func(t *testing.T) {
		table := started(t, Order{Ruleset: "testdata/secrets"}, interp.Setup{})
		var tabs []tab
		for _, url := range []string{table.Links().Seats[0].URL, table.Links().Seats[1].URL, table.Links().Spectator} {
			ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
			t.Cleanup(cancel)
			tabs = append(tabs, tab{t, ctx})
			tabs[len(tabs)-1].open(url)
		}
		const name = `<img src=x>"&amp;`
		tabs[1].click("header button", "Menu")
		tabs[1].wait("#tools form", "")
		tabs[1].do(chromedp.SendKeys(chromedp.CSS("#tools input"), name+kb.Enter),
			chromedp.WaitNotVisible(chromedp.CSS("#menu")))
		for turn := range 4 {
			tabs[1].wait("#lines", fmt.Sprint("turn ", turn+1))
			tabs[1].click("#hand .lit", "South")
			tabs[0].wait("#lines", fmt.Sprint("turn ", turn+1))
			tabs[0].click("#hand .lit", "North")
			tabs[turn%2].click("#ask .option", "wait")
			if turn == 1 {
				tabs[0].open(table.Links().Seats[0].URL) // a tab is closed, and its link opened again
			}
		}
		tabs[2].wait("#result h2", "Won by "+name)
		if images := evaluate[int](tabs[2], "document.images.length"); images != 0 {
			t.Errorf("the name has made %d elements", images)
		}
	})

	t.Run("cards move at a pace, and a page outlives its table", func(t *testing.T) {
		config := Config{Pace: 20 * time.Millisecond}
		table, stop := served(t, config)
		order := Order{Ruleset: "testdata/skirmish", Language: "en", Players: []string{match.Human, "random"}}
		if err := table.Start(order, newGame(t, order.Ruleset, interp.Setup{Seed: 3}), false, nil); err != nil {
			t.Fatal(err)
		}
		b := tab{t, browser}
		b.open(table.Links().Host)
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{}); err != nil {
			t.Fatal(err)
		}
		evaluate[bool](b, `var errors = [], moves = 0, animate = Element.prototype.animate;
			onerror = onunhandledrejection = (error) => errors.push(String(error.reason ?? error));
			Element.prototype.animate = function (...how) { return moves++, animate.apply(this, how) }; true`)
		b.click("#ask .option", "summon Ox")
		b.wait("#ask h2", "summon to")

		stop()
		b.wait("#offline", "")
		slots, _ := store.Journals()
		left, err := ReadLeft(slots[0])
		if err != nil {
			t.Fatal(err)
		}
		servedAt(t, left.Address, config, func(table *Table) { err = table.Resume(left) })
		if err != nil {
			t.Fatal(err)
		}
		b.do(chromedp.WaitNotVisible(chromedp.CSS("#offline")))
		b.click("#ask .option", "right")
		b.wait(".yours .piece", "Ox")
		b.click("#ask .option", "cast Wager")
		b.pass("#ask form")
		errors, moves := evaluate[[]string](b, "errors"), evaluate[int](b, "moves")
		if len(errors) > 0 || moves == 0 {
			t.Errorf("%d cards moved, with the errors %q", moves, errors)
		}
	})

	t.Run("the start page", func(t *testing.T) {
		table, _ := served(t, Config{})
		b := tab{t, browser}
		b.open(table.Links().Host)
		b.click(".games label", "Kona SPIEL")
		b.wait(".setup h2", "Kona SPIEL")
		b.do(chromedp.SetValue(chromedp.CSS("[name=deck1]"), pasted),
			chromedp.SetValue(chromedp.CSS("[name=list1]"), "50 Nobody"))
		b.click("#play", "")
		b.wait("#error", "Nobody")
		b.shoot("start")
		b.do(chromedp.SetValue(chromedp.CSS("[name=list1]"), "30 辛子マヨ改\n20 締切"))
		b.click("#play", "")
		b.do(chromedp.WaitReady(chromedp.CSS("#question")))
		b.wait(".yours", "辛子マヨ改")
		b.do(chromedp.SendKeys(chromedp.CSS("[data-do=note] input"), "a good start"+kb.Enter))
		b.wait("#lines .note", "a good start")

		b.open(table.Links().Host + "new?game=examples/kuhn")
		b.click("#play", "")
		b.do(chromedp.WaitReady(chromedp.CSS("#question")))
		b.open(table.Links().Host + "new")
		b.click(".left button", "Resume")
		b.do(chromedp.WaitReady(chromedp.CSS("#question")))
		b.wait("#lines .note", "a good start")
	})
}
