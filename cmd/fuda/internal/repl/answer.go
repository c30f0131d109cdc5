package repl

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// maxForced bounds the forced questions between two answers of a line.
const maxForced = 1000

// errNoOption says that a line's first words or number are none of the options.
var errNoOption = errors.New("no such option")

// vagueError is words that fit several options equally well.
type vagueError struct{ message string }

func (e *vagueError) Error() string { return e.message }

// answerer plays one line: an option, and answers to the questions that it leads to.
type answerer struct {
	game  *interp.Game
	words *bytecode.Language
	// first is the decision that was shown. shown indexes the options that had numbers, and left
	// those that no answer has taken.
	first       interp.Decision
	shown, left []int
	// taken counts the answers.
	taken int
	// names holds all of a card's names under each of them.
	names map[string][]string
}

func (s *session) newAnswerer(game *interp.Game) *answerer {
	a := &answerer{game: game, words: s.words(), first: game.Decision(), names: map[string][]string{}}
	_, a.shown = offered(a.first)
	for i := range a.first.Options {
		a.left = append(a.left, i)
	}
	for _, card := range s.cards() {
		names := append([]string{card.Name}, card.Aliases...)
		for _, name := range names {
			a.names[name] = names
		}
	}
	return a
}

func (a *answerer) answer(line string) error {
	words := splitWords(line)
	if len(words) == 0 {
		return errNoOption
	}
	pick := a.byWords
	if !slices.ContainsFunc(words, func(w word) bool { return w.quoted || !isNumber(w.text) }) {
		pick = a.byNumber
	}
	for forced := 0; len(words) > 0; {
		decision := a.game.Decision()
		if a.taken > 0 && !a.repeats(decision) && a.endsOrder(words) {
			return nil
		}
		if a.taken > 0 && (a.game.Over() || decision.Menu || decision.Seat != a.first.Seat || forced > maxForced) {
			return a.words.Fail("no question is left for '{typed}', so nothing was done", fit.Short(joined(words)))
		}
		option, used, err := pick(decision, words)
		if options, _ := offered(decision); errors.Is(err, errNoOption) && a.taken > 0 {
			// The options stay untold: a card may have been drawn on the way to them.
			if len(options) > 1 {
				return a.words.Fail("'{typed}' does not answer the question that follows, so nothing was done; "+
					"give one answer at a time, or ask 'why not'", fit.Short(joined(words)))
			}
			option, used, forced = 0, 0, forced+1
		} else if err != nil {
			return err
		}
		if a.repeats(decision) && a.inStep(decision) {
			a.left = slices.Delete(a.left, option, option+1)
		}
		if err := a.game.Choose(option); err != nil {
			return err
		}
		a.taken, words = a.taken+1, words[used:]
	}
	return nil
}

// repeats reports whether a decision is the first one again, as for each card of a payment.
func (a *answerer) repeats(decision interp.Decision) bool {
	return a.taken == 0 || !decision.Menu && decision.Seat == a.first.Seat && sameQuestion(decision.Prompt, a.first.Prompt)
}

// sameQuestion overlooks numbers, since a question may say how much is still owed.
func sameQuestion(a, b string) bool {
	return slices.Equal(strings.FieldsFunc(a, unicode.IsDigit), strings.FieldsFunc(b, unicode.IsDigit))
}

// endsOrder reports whether the words name the last of an order, for which nobody is asked.
func (a *answerer) endsOrder(words []word) bool {
	if len(a.left) != 1 || a.taken < 2 || a.first.Menu {
		return false
	}
	if n, err := strconv.Atoi(joined(words)); err == nil {
		return n >= 1 && n <= len(a.shown) && a.placeLeft(a.shown[n-1]) == 0
	}
	return a.fit(words, a.first.Options[a.left[0]], false) > unfit
}

// inStep reports whether a decision's options are just those left of the first one's. Their
// places then identify them, which their words may not: copies are numbered afresh.
func (a *answerer) inStep(decision interp.Decision) bool {
	return slices.EqualFunc(a.left, decision.Options, func(i int, option interp.Option) bool {
		return a.first.Options[i].Card == option.Card && (option.Card != "" || a.first.Options[i].Text == option.Text)
	})
}

// placeLeft finds one of the first options among those left, or once it is taken, a duplicate.
func (a *answerer) placeLeft(option int) int {
	if place := slices.Index(a.left, option); place >= 0 {
		return place
	}
	return slices.IndexFunc(a.left, func(i int) bool {
		return a.first.Options[i].Duplicate && a.first.Options[i].Card == a.first.Options[option].Card
	})
}

// again finds one of the first options in a later round of the same question, or gives -1.
func (a *answerer) again(option int, decision interp.Decision) int {
	if a.inStep(decision) {
		return a.placeLeft(option)
	}
	wanted := a.first.Options[option]
	if i := slices.IndexFunc(decision.Options, func(o interp.Option) bool { return o.Text == wanted.Text }); i >= 0 || wanted.Card == "" {
		return i
	}
	if fits := a.bestFits([]word{{text: wanted.Card}}, decision, named); len(fits) == 1 {
		return fits[0]
	}
	return -1
}

// byNumber keeps to the numbers that were shown for as long as the question stays the same.
func (a *answerer) byNumber(decision interp.Decision, words []word) (option, used int, err error) {
	n, _ := strconv.Atoi(words[0].text)
	options, indexes := offered(decision)
	if a.taken > 0 && a.repeats(decision) {
		if n >= 1 && n <= len(a.shown) {
			if option := a.again(a.shown[n-1], decision); option >= 0 {
				return option, 1, nil
			}
		}
		return 0, 0, errNoOption
	}
	if n < 1 || n > len(options) || a.taken > 0 && len(options) == 1 {
		return 0, 0, errNoOption
	}
	return indexes[n-1], 1, nil
}

// byWords takes the option that fits the most words.
func (a *answerer) byWords(decision interp.Decision, words []word) (option, used int, err error) {
	for n := phraseLength(words); n > 0; n-- {
		phrase := words[:n]
		if n > 1 && n < len(words) && !phrase[n-1].last && phrase[n-1].isFiller() {
			continue // it leads up to the next answer
		}
		best := a.bestFits(phrase, decision, whole)
		if len(best) == 0 && decision.Menu && n == 1 && phraseLength(words) > 1 && !words[1].isFiller() {
			break // a bare verb does not fit when the name after it is wrong
		}
		if len(best) == 0 && n > 1 && phrase[0].isFiller() {
			phrase = phrase[1:]
		}
		if len(best) == 0 && (len(phrase) > 1 || !phrase[0].isFiller()) {
			best = a.bestFits(phrase, decision, begun)
		}
		if len(best) == 1 {
			return best[0], n, nil
		} else if len(best) > 1 {
			var fits []string
			for _, i := range best {
				fits = append(fits, a.words.Say("'{name}'", decision.Options[i].Text))
			}
			either := strings.Join(fits, a.words.Say(" or "))
			return 0, 0, &vagueError{a.words.Say("'{typed}' could be {options}", fit.Short(joined(phrase)), either)}
		}
	}
	return 0, 0, errNoOption
}

// bestFits lists the options that fit best, and at least so well, without those that read alike.
func (a *answerer) bestFits(phrase []word, decision interp.Decision, least closeness) (best []int) {
	options := decision.Options
	for i, option := range options {
		switch closeness := a.fit(phrase, option, decision.Menu); {
		case closeness > least:
			best, least = []int{i}, closeness
		case closeness < least || len(best) > 0 && option.Duplicate:
		case !slices.ContainsFunc(best, func(b int) bool { return options[b].Text == option.Text }):
			best = append(best, i)
		}
	}
	return best
}

// closeness is how well words fit an option.
type closeness int

const (
	unfit closeness = iota
	begun           // each begins one of its words, in order
	among           // each is one of its words, in order
	named           // they are its card's name, or its text as far as that
	whole           // they are its text
)

// fit also takes an action's name and then its argument, however the language words the option.
func (a *answerer) fit(phrase []word, option interp.Option, isAction bool) closeness {
	typed := joined(phrase)
	if key := folded(typed); key == "" {
		return unfit
	} else if option.Declines && (key == "pass" || key == folded(a.words.Say("pass"))) {
		return whole
	}
	best := a.fitText(typed, option, isAction)
	if a.words.IsEnglish() || !isAction || option.Action == "" {
		return best
	}
	for _, verb := range []string{a.words.Name(bytecode.OfVerb, option.Action), option.Action} {
		option.Text = verb + " " + option.Argument.Name
		best = max(best, min(a.fitText(typed, option, isAction), named))
	}
	return best
}

func (a *answerer) fitText(typed string, option interp.Option, isAction bool) (best closeness) {
	key, names := folded(typed), a.names[option.Card]
	for _, name := range append([]string{option.Card}, names...) {
		text := strings.Replace(option.Text, option.Card, name, 1)
		head := text
		if at := strings.Index(text, name); name != "" && at >= 0 {
			head = text[:at+len(name)]
		}
		switch key {
		case folded(text):
			return whole
		case folded(name), folded(head):
			best = max(best, named)
		}
		// The words after an action's card only tell copies apart, so they must be spelt out.
		if closeness := inOrder(pieces(typed), pieces(text)); closeness > begun || !isAction || inOrder(pieces(typed), pieces(head)) > unfit {
			best = max(best, closeness)
		}
	}
	return best
}

// pieces cuts a text at all but letters and digits, so that "p2.hand" fits "p2's hand".
func pieces(text string) []string {
	return strings.FieldsFunc(strings.ToLower(plain(text)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-'
	})
}

func inOrder(typed, text []string) closeness {
	switch {
	case len(typed) == 0:
		return unfit
	case isSubsequence(typed, text, func(have, want string) bool { return have == want }):
		return among
	case isSubsequence(typed, text, begins):
		return begun
	}
	return unfit
}

// begins does not take 1 for 12. Japanese has no spaces, so there any part of a word will do.
func begins(have, want string) bool {
	if want[0] > unicode.MaxASCII {
		return strings.Contains(have, want)
	}
	return have == want || strings.HasPrefix(have, want) && !unicode.IsDigit(rune(want[len(want)-1]))
}

func isSubsequence(typed, text []string, same func(have, want string) bool) bool {
	for _, have := range text {
		if len(typed) > 0 && same(have, typed[0]) {
			typed = typed[1:]
		}
	}
	return len(typed) == 0
}
