package table

import (
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// seating is who is at a table, and all else about it that the game's save does not hold.
type seating struct {
	Order Order  `json:"order"`
	Title string `json:"title"`
	// Address is where the table listens, and Public is Config's.
	Address string `json:"address"`
	Public  string `json:"public"`
	// Host and Spectators are tokens.
	Host       string   `json:"host"`
	Spectators string   `json:"spectators"`
	Seats      []seat   `json:"seats"`
	Judge      bool     `json:"judge"`
	Notices    []notice `json:"notices"`
	// Playtests is Config's, and Playtest the file that the game has been saved to, if it has ended.
	Playtests string `json:"playtests"`
	Playtest  string `json:"playtest"`
}

type seat struct {
	// Token is "" for a bot.
	Token string `json:"token"`
	Name  string `json:"name"`
	// Away says that the host's screen does not play it, and Joined that its link has been opened.
	Away   bool `json:"away"`
	Joined bool `json:"joined"`
	// Seen says that the host's screen has shown its secrets in this game.
	Seen bool `json:"seen"`
	// Stops says that its player wants to be asked even a question with one answer.
	Stops bool `json:"stops"`
	// Hurries says that its player would rather never be, though the others then see when they have a choice.
	Hurries bool `json:"hurries"`
}

// notice is something that the table itself tells everyone, after a step of the game.
type notice struct {
	Step int    `json:"step"`
	Text string `json:"text"`
}

func newSeating(order Order, played *interp.Game, judge bool) seating {
	s := seating{Order: order, Spectators: newToken(), Judge: judge, Seats: make([]seat, played.Players())}
	for i := range s.Seats {
		player := match.Human
		if len(order.Players) > 0 {
			player = order.Players[min(i, len(order.Players)-1)]
		}
		if player == match.Human || player == ByLink {
			s.Seats[i] = seat{Token: newToken(), Away: player == ByLink}
		}
	}
	return s
}

// game is the game on a table.
type game struct {
	seating
	*look
	match *match.Match
	// shared is the host's screen, with the people who play there.
	shared *match.Screen

	// epoch changes whenever the game jumps, and with the process. A request names it, so that one from a page
	// which shows an earlier game or past changes nothing.
	epoch string
	// busy says that bots or forced moves are still to come, and told is the step up to which those have been shown.
	busy bool
	told int
	// touched says that a person has moved, so that the game is worth keeping.
	touched bool
	// moves has, for each seat, what it did last.
	moves     []lastMove
	logs      map[interp.Viewer]*log
	proposal  *proposal
	proposals int // so far

	keeper
	author
}

type lastMove struct {
	// steps are the game's after it.
	steps int
	// picks are the cards of a choice that is made one card at a time.
	picks []interp.CardID
	// hint is the best option of the question with the number hinted, if one has been asked for.
	hint, hinted int
}

// open changes to another game.
func (t *Table) open(s seating, played *interp.Game, journal *store.Journal) error {
	look, err := t.newLook(s.Order, played.Program())
	if err != nil {
		return err
	}
	config := match.Config{Players: slices.Clone(s.Order.Players), Named: map[string]*interp.Bot{}, Seed: s.Order.Seed}
	var standIns []string
	for i, player := range config.Players {
		if player == ByLink || player == match.Human {
			config.Players[i] = match.Human
		} else if _, unknown := interp.NewBotFor(played.Program(), player); unknown != nil {
			if config.Named[player], err = load.Bot(inFolder(s.Order.Folder, player)); err != nil {
				if journal.Path() == "" {
					return err
				}
				// A game that is resumed is not lost with its bot.
				config.Players[i], standIns = standIn, append(standIns, player)
			}
		}
	}
	g := &game{seating: s, look: look, match: match.New(played, config)}
	if err := g.match.SetEveryonesLanguage(look.language.Code); err != nil {
		return err
	}
	t.leave() // its error is of no use now: each of its moves has been written, or the host was told
	g.Title, g.Host, g.Address, g.Public = look.printed.Title, t.host.token, t.listener.Addr().String(), ""
	g.Playtests = t.Playtests
	if t.Public != nil {
		g.Public = t.Public.String()
	}
	g.journal, g.match.Chose, g.viewing = journal, g.noteChoice, present
	t.game = g
	t.look.Store(look)
	if g.Judge {
		g.announce(g.say().Say("The host can see every hidden card."))
	}
	for _, player := range standIns {
		g.announce(g.say().Say("The bot {name} is gone, so {other} plays for it.", player, standIn))
	}
	g.jumped()
	g.reseat()
	t.replaceScreens()
	t.watcher.watch(look.folders, s.Order)
	t.proceed()
	return nil
}

const standIn = "greedy"

func inFolder(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func (g *game) played() *interp.Game    { return g.match.Game() }
func (g *game) program() *dsl.Program   { return g.match.Game().Program() }
func (g *game) say() *bytecode.Language { return g.language }

// name is what a seat is called.
func (g *game) name(seat int) string {
	if name := g.Seats[seat].Name; name != "" {
		return name
	}
	return match.SeatName(seat)
}

// reseat follows a change to the seats. It gives the host's screen the people who are not away.
func (g *game) reseat() {
	here := slices.DeleteFunc(slices.Clone(g.match.People()), func(seat int) bool { return g.Seats[seat].Away })
	seated := match.Nobody
	if g.shared != nil {
		seated = g.shared.Seated()
	}
	g.match.Stops = match.Stops{Watchers: map[int][]int{}}
	for i, seat := range g.Seats {
		if seat.Stops {
			g.match.Stops.Seats = append(g.match.Stops.Seats, i)
		} else if !seat.Hurries {
			g.match.Stops.Watchers[i] = g.apartFrom(i)
		}
	}
	g.shared = g.match.ScreenFor(here...)
	g.shared.Judge = g.Judge
	g.shared.HandTo(seated)
	g.reseated = true
}

// apartFrom lists the people who play at another screen than a seat.
func (g *game) apartFrom(seat int) []int {
	return slices.DeleteFunc(slices.Clone(g.match.People()), func(other int) bool {
		return other == seat || !g.Seats[other].Away && !g.Seats[seat].Away
	})
}

func (g *game) hasGuests() bool {
	return slices.ContainsFunc(g.Seats, func(s seat) bool { return s.Joined })
}

// join notes that a seat's link is in use. From then on, the host's screen shows nothing of that seat.
func (g *game) join(number int) {
	s := &g.Seats[number]
	if s.Joined {
		return
	}
	s.Away, s.Joined = true, true
	if s.Seen && len(g.match.People()) > 1 {
		g.announce(g.say().Say("{seat} has joined. Until now, the host's screen played that seat.", g.name(number)))
	} else {
		g.announce(g.say().Say("{seat} has joined.", g.name(number)))
	}
	g.reseat()
}

// announce says a thing once, however often it is done between two steps.
func (g *game) announce(text string) {
	now := notice{g.played().Steps(), text}
	if len(g.Notices) > 0 && g.Notices[len(g.Notices)-1] == now {
		return
	}
	g.Notices, g.reseated = append(g.Notices, now), true
	g.Notices = g.Notices[max(len(g.Notices)-maxNotices, 0):]
}

// rewound follows a change after which the game has fewer steps.
func (g *game) rewound() {
	steps := g.played().Steps()
	for i := range g.Notices {
		if g.Notices[i].Step > steps {
			g.Notices[i].Step, g.reseated = steps, true
		}
	}
	for _, l := range g.logs {
		l.cut(steps)
	}
	for i := range g.moves {
		g.moves[i] = lastMove{steps: min(g.moves[i].steps, steps), hinted: none}
	}
	g.told, g.failure = steps, nil
}

// jumped follows any change but a move: it has the whole game written again, and closes all that was open.
func (g *game) jumped() {
	g.epoch, g.logs, g.proposal = newToken()[:8], map[interp.Viewer]*log{}, nil
	g.moves = make([]lastMove, len(g.Seats))
	for i := range g.moves {
		g.moves[i].steps = g.played().Steps()
	}
	g.rewound()
	g.whole, g.viewing, g.diverged = false, present, nil
}

// none is no question and no option.
const none = -1
