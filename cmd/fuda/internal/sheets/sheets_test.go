package sheets

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/cmd/fuda/internal/browsertest"
	"github.com/fuda/fuda/cmd/fuda/internal/face"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/internal/catalogue"
)

// open prints each card of some source once, under a style, and opens the page. It returns the cards reported.
func open(t *testing.T, tab context.Context, paper, cards, style string) (reported []string) {
	t.Helper()
	folder := t.TempDir()
	source := "game \"G\"\nkind unit { cost: int; atk: int }\nphase game { }\n" + cards
	game, err := catalogue.Read(dsl.Parse(dsl.File{Name: "game.fuda", Text: source}), "en", nil)
	if err != nil {
		t.Fatal(err)
	}
	order := Order{Game: game, Paper: paper, Language: &bytecode.Language{Code: bytecode.English}}
	for i := range game.Cards {
		order.Cards = append(order.Cards, catalogue.Count{Card: i, Copies: 1})
	}
	write(t, filepath.Join(folder, face.StyleFile), []byte(style))
	if order.Style, err = face.Folder(folder).Style(face.StyleFile); err != nil {
		t.Fatal(err)
	}
	html, problems, err := order.Page()
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(folder, "page.html"), html)
	browsertest.Do(t, tab, chromedp.Navigate("file://"+filepath.Join(folder, "page.html")),
		chromedp.WaitReady(chromedp.CSS("body[data-fitted]")))
	for _, problem := range problems {
		reported = append(reported, strings.Split(problem.Message, `"`)[1])
	}
	return reported
}

func write(t *testing.T, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// printed returns the pages of Chromium's PDF, at ten pixels to the millimetre.
func printed(t *testing.T, tab context.Context) (pages []image.Image) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("pdftoppm is not installed")
	}
	pdf := browsertest.Get(t, tab, chromedp.PrintToPDF(chromedp.PDFPreferCSSPageSize()))
	folder := t.TempDir()
	draw := exec.Command("pdftoppm", "-r", "254", "-gray", "-png", "-", filepath.Join(folder, "page"))
	draw.Stdin = bytes.NewReader(pdf)
	if output, err := draw.CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.png"))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, picture)
	}
	return pages
}

// darkAround measures the dark area that holds a point, across and down.
func darkAround(picture image.Image, at image.Point) (size image.Point) {
	reach := func(step image.Point) (n int) {
		for p := at; color.GrayModel.Convert(picture.At(p.X, p.Y)).(color.Gray).Y < 128; p = p.Add(step) {
			n++
		}
		return n
	}
	return image.Pt(reach(image.Pt(1, 0))+reach(image.Pt(-1, 0))-1, reach(image.Pt(0, 1))+reach(image.Pt(0, -1))-1)
}

func TestSheetsInChromium(t *testing.T) {
	tab := browsertest.Start(t)

	for paper, size := range map[string]image.Point{"a4": {2100, 2970}, "letter": {2159, 2794}} {
		t.Run("a card is 63 by 88 mm on "+paper, func(t *testing.T) {
			const black = ".card { background: #000; font-size: 5mm; width: 70mm } .frame { visibility: hidden }"
			open(t, tab, paper, `card "C{n}" for n in 1..10: unit { atk n }`, black)
			pages := printed(t, tab)
			if len(pages) != 2 {
				t.Fatalf("ten cards take %d sheets", len(pages))
			}
			inFirstCard := image.Pt(400, 500)
			got := []image.Point{pages[0].Bounds().Size(), darkAround(pages[0], inFirstCard), darkAround(pages[1], inFirstCard)}
			// Chromium puts edges on whole CSS pixels, which are 0.26 mm.
			near := cmp.Comparer(func(a, b int) bool { return max(a-b, b-a) <= 3 })
			if diff := cmp.Diff([]image.Point{size, {1890, 2640}, {630, 880}}, got, near); diff != "" {
				t.Errorf("the paper, nine cards and one card, in tenths of a mm (-want +got):\n%s", diff)
			}
			t.Log(got)
		})
	}

	t.Run("a text is all there, or its card is named", func(t *testing.T) {
		card := func(name, sentence string, times int) string {
			return `card "` + name + `": unit { cost 1, atk 2, text "` + strings.Repeat(sentence, times) + "\" }\n"
		}
		const english = "When this attacks, draw a card. "
		const japanese = "このユニットが攻撃した時、カードを1枚引く。"
		reported := open(t, tab, "a4", card("Short", english, 1)+card("Long", english, 22)+card("Endless", english, 60)+
			card("長文", japanese, 18)+card("果てなし", japanese, 90)+card(strings.Repeat("Name ", 20), english, 4), "")
		const names = `[...document.querySelectorAll(".cut")].map(card => card.dataset.name)`
		cut := browsertest.Get(t, tab, chromedp.Evaluate[[]string](names))
		want := []string{"Endless", "果てなし"}
		if diff := cmp.Diff([][]string{want, want}, [][]string{reported, cut}); diff != "" {
			t.Errorf("reported, and cut off in the browser (-want +got):\n%s", diff)
		}
	})

	t.Run("texts stay text, and a style stays in its element", func(t *testing.T) {
		const markup = `</div></style><img src=x><script>document.title='run'</script>&amp;`
		open(t, tab, "a4", `card "`+markup+`": unit { text "`+markup+`" }`,
			`.name::after { content: "</STYLE><img src=x>" } .name { color: rgb(1, 2, 3) }`)
		got := browsertest.Get(t, tab, chromedp.Evaluate[[]string](`{
			const name = document.querySelector(".name");
			[document.title, name.textContent, document.querySelector(".text").textContent, getComputedStyle(name).color,
				getComputedStyle(name, "::after").content, String(document.querySelectorAll("img, script").length)]
		}`))
		want := []string{"G", markup, markup, "rgb(1, 2, 3)", `"</STYLE><img src=x>"`, "1"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}
