package report

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/fuda/fuda/interp/sim"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	english := message.NewPrinter(language.English)
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"percent": percent, "points": points, "rateInterval": rateInterval, "mean": mean, "meanInterval": meanInterval, "rounded": rounded,
		"share": share[int], "perGame": share[int64], "join": strings.Join, "japanese": isJapanese,
		"count": func(n int) string { return english.Sprint(n) }, "count64": func(n int64) string { return english.Sprint(n) },
		"inc":        func(i int) int { return i + 1 },
		"bar":        func(part, whole int) template.CSS { return style("width:%.2f%%", 100*share(part, whole)) },
		"difference": wordDifference, "changeInterval": changeInterval, "cardVerdict": cardVerdict,
		"liftVerdict": liftVerdict, "endingInWords": endingInWords, "costOf": costOf,
		"rateCharts": rateCharts, "lengthChart": lengthChart, "liftAxis": liftAxis,
		"liftTicks": func(a axis) []tick {
			return a.ticks(func(lift float64) string { return signed(rounded(100*lift, 0)) })
		},
		"liftInterval": func(a axis, l *sim.Lift) template.CSS { return a.interval(l.Low, l.Mean, l.High, 0) },
	}).Parse(pageSource))
})

// isJapanese picks the names to mark as such, so that a browser draws kanji in their Japanese forms.
func isJapanese(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) })
}

// HTML is one page that needs no other file.
func (d Document) HTML() ([]byte, error) {
	title := d.Settings.Title
	if d.Partial {
		title = "Partial: " + title
	}
	return render("batch", title, d)
}

// TableURL holds the card table.
func (d Document) TableURL() (template.URL, error) {
	table, err := d.CSV()
	return template.URL("data:text/csv;charset=utf-8;base64," + base64.StdEncoding.EncodeToString(table)), err
}

// render puts a template in a page whose policy lets it load nothing, and run only its own script.
func render(body, title string, data any) ([]byte, error) {
	var main, page bytes.Buffer
	if err := pageTemplate().ExecuteTemplate(&main, body, data); err != nil {
		return nil, err
	}
	script := strings.ReplaceAll(pageScript, "\r\n", "\n") // as a browser does, before it takes the hash
	hash := sha256.Sum256([]byte(script))
	policy := "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	err := pageTemplate().Execute(&page, struct {
		Title, Policy string
		Style         template.CSS
		Main          template.HTML
		Script        template.JS
	}{title, policy, template.CSS(pageStyle), template.HTML(main.String()), template.JS(script)})
	return page.Bytes(), err
}

// pageHead is how HTML's pages start: with their policy, and a title that ends alike.
var pageHead = regexp.MustCompile(`^<!doctype html>(?:\s*<(?:html|head|meta)\b[^>]*>)*?` +
	`\s*<meta [^>]*script-src &#39;sha256-[^>]*>(?:\s*<meta [^>]*>)*\s*<title>[^<]* simulation</title>`)

// IsPage reports whether a page is one from HTML.
func IsPage(content io.Reader) bool { return pageHead.MatchReader(bufio.NewReader(content)) }
