package sim

// FormatVersion is the version of a Result's JSON.
const FormatVersion = 2

// Result sums up a batch. Rates and means are over the games that finished.
type Result struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Shard    Shard    `json:"shard,omitzero"`
	// Partial says that the run was stopped before its last game.
	Partial bool `json:"partial,omitempty"`
	// Hopeless says that it was stopped because none of its first games ended.
	Hopeless bool `json:"hopeless,omitempty"`
	Games    int  `json:"games"`
	Finished int  `json:"finished"`
	Errors   int  `json:"errors"`
	// Draws counts the games with no winner. In LostByAll of them nobody was left, or there was one seat.
	Draws     int `json:"draws"`
	LostByAll int `json:"lost_by_all,omitempty"`
	// SharedWins counts the games that several seats won.
	SharedWins int `json:"shared_wins,omitempty"`
	// Decisions counts the seats' decisions, forced ones too, but not chance's.
	Decisions int64               `json:"decisions"`
	Seats     []Seat              `json:"seats"`
	Decks     []Group             `json:"decks"`
	Bots      []Group             `json:"bots"`
	Length    Length              `json:"length"`
	Endings   []Ending            `json:"endings"` // the most common first
	Measures  map[string]Estimate `json:"measures"`
	Cards     []Card              `json:"cards"` // the most surely strong first
	Lead      Lead                `json:"lead,omitzero"`
	// Unsearched counts the moves that a bot picked at random, having found no game that fits what its seat had seen.
	Unsearched int64 `json:"unsearched,omitempty"`
	// Failures are the first hundred of the games that ended in an error.
	Failures   []Failure   `json:"failures,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
}

// Settings is all that decides a batch's games.
type Settings struct {
	Title string `json:"title"`
	// Sources is a hash of the game's files and of the library's modules that they use.
	Sources   string            `json:"sources"`
	Variants  []string          `json:"variants"`
	Params    map[string]string `json:"params"`
	Players   int               `json:"players"`
	Decks     []string          `json:"decks"` // by seat, in the first game
	Bots      []string          `json:"bots"`  // likewise
	SwapSeats bool              `json:"swap_seats"`
	Seed      uint64            `json:"seed,string"` // many readers of JSON would round so large a number
	Games     int               `json:"games"`       // of the whole batch
	// Trained has a checksum for each bot that has learnt, by its name.
	Trained      map[string]string `json:"trained,omitempty"`
	MaxDecisions int               `json:"max_decisions,omitempty"`
	Trials       int               `json:"trials,omitempty"` // 0 if no card was tried
	Release      string            `json:"release,omitempty"`
}

// rotations is the number of games in a deal.
func (s Settings) rotations() int {
	if s.SwapSeats {
		return s.Players
	}
	return 1
}

// Estimate is a mean, with its standard error and its 95% interval.
type Estimate struct {
	Mean   float64 `json:"mean"`
	Stderr float64 `json:"stderr"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	// Sums holds the exact integers that the others come from, for Merge.
	Sums string `json:"sums"`
}

// Seat is how one seat did. Seats that share a win each count it.
type Seat struct {
	Wins      int      `json:"wins"`
	MeanScore float64  `json:"mean_score"`
	WinRate   Estimate `json:"win_rate"`
	Score     Estimate `json:"score"`
}

// Group is how a deck or a bot did. A game counts once for each seat that had it.
type Group struct {
	Name    string   `json:"name"`
	Games   int64    `json:"games"`
	Wins    int64    `json:"wins"`
	WinRate Estimate `json:"win_rate"`
}

// Length is how many decisions the games took.
type Length struct {
	Estimate
	Shortest  int   `json:"shortest"`
	Longest   int   `json:"longest"`
	Histogram []Bin `json:"histogram"`
}

// Lead counts the games in which one seat was ahead at a decision, and those that it went on to win.
type Lead struct {
	At    int `json:"at"`
	Games int `json:"games"`
	Wins  int `json:"wins"`
}

// Bin counts the games of From to To decisions. Bins widen as games get longer, and empty ones are left out.
type Bin struct {
	From  int `json:"from"`
	To    int `json:"to"`
	Games int `json:"games"`
}

// Ending counts the games that ended in one way.
type Ending struct {
	How   string `json:"how"` // the place in the code
	Words string `json:"words,omitempty"`
	Games int    `json:"games"`
	Draws int    `json:"draws"`
}

// Card is how a card did in one deck. Each copy that a seat drew or played counts once a game.
type Card struct {
	Name    string   `json:"name"`
	Aliases []string `json:"aliases,omitempty"`
	Deck    string   `json:"deck"` // "" if the seat had none
	// Games counts a game once for each seat that had the deck.
	Games  int64 `json:"games"`
	Drawn  int64 `json:"drawn"`
	Played int64 `json:"played"`
	// Wins counts the copies drawn by a seat that won, and WinRate is their share.
	Wins    int64   `json:"wins"`
	WinRate float64 `json:"win_rate"`
	// Lift is what the card does for its seat's chance to win. It is nil if no game has put that to the test.
	Lift *Lift `json:"lift,omitempty"`
	// Cost is the card's printed `cost`, if it has one.
	Cost *int64 `json:"cost,omitempty"`
	// Offered counts the games in which a seat could take it from a market, and Taken the copies that seats took.
	Offered int64 `json:"offered,omitempty"`
	Taken   int64 `json:"taken,omitempty"`
	// Barred and Forced are the games that were played again with a seat barred from the card, or made to take it.
	Barred Trials `json:"barred,omitzero"`
	Forced Trials `json:"forced,omitzero"`
	// ForcedLift is what being made to take it does, where the bot would not have.
	ForcedLift *Lift `json:"forced_lift,omitempty"`
	// Luck holds the exact integers behind a lift by chance, for Merge.
	Luck string `json:"luck,omitempty"`
}

// Trials counts pairs of games on one seed, and those in which the seat did better or worse with the card.
type Trials struct {
	Pairs  int64 `json:"pairs"`
	Better int64 `json:"better"`
	Worse  int64 `json:"worse"`
}

// The ways in which a lift is found.
const (
	// ByChance is for a card that is drawn. The lift is that of drawing it, in place of another that could have come.
	ByChance = "chance"
	// ByChoice is for a card that is taken from a market. The lift is that of being allowed to take it.
	ByChoice = "choice"
)

// Lift is a change in the chance to win.
type Lift struct {
	// By is ByChance or ByChoice. In a result of version 1 it is "", and the lift is not a cause.
	By string `json:"by,omitempty"`
	// Baseline is the deck's win rate.
	Baseline float64 `json:"baseline"`
	Mean     float64 `json:"mean"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
	// BeyondNoise allows for the number of cards, so it asks more than the 95% interval does.
	BeyondNoise bool `json:"beyond_noise"`
}

// Failure is a game that ended in an error. Games count from 1.
type Failure struct {
	Game    int    `json:"game"`
	Message string `json:"message"`
}

// Comparison is the same batch after a Change.
type Comparison struct {
	Changed Result `json:"changed"`
	// Pairs counts the games that finished both ways, which are those that Differences cover.
	Pairs int `json:"pairs"`
	// Differences starts with the win rate of the first deck and bot.
	Differences []Difference `json:"differences"`
}

// Difference is what a change does to one figure.
type Difference struct {
	Name        string   `json:"name"`
	IsRate      bool     `json:"is_rate"`
	Before      Estimate `json:"before"`
	Change      Estimate `json:"change"`
	BeyondNoise bool     `json:"beyond_noise"`
}
