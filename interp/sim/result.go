package sim

// FormatVersion is the version of a Result's JSON.
const FormatVersion = 1

// Result sums up a batch. Rates and means are over the games that finished.
type Result struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Shard    Shard    `json:"shard,omitzero"`
	// Partial says that the run was stopped before its last game.
	Partial  bool `json:"partial,omitempty"`
	Games    int  `json:"games"`
	Finished int  `json:"finished"`
	Errors   int  `json:"errors"`
	Draws    int  `json:"draws"`
	// Decisions counts the seats' decisions, forced ones too, but not chance's.
	Decisions int64               `json:"decisions"`
	Seats     []Seat              `json:"seats"`
	Decks     []Group             `json:"decks"`
	Bots      []Group             `json:"bots"`
	Length    Length              `json:"length"`
	Endings   []Ending            `json:"endings"` // the most common first
	Measures  map[string]Estimate `json:"measures"`
	Cards     []Card              `json:"cards"` // the most surely strong first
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

// Bin counts the games of From to To decisions. Bins widen as games get longer, and empty ones are left out.
type Bin struct {
	From  int `json:"from"`
	To    int `json:"to"`
	Games int `json:"games"`
}

// Ending counts the games that ended in one way.
type Ending struct {
	How   string `json:"how"`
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
	// Lift is nil if the card was never drawn or always, or if its deck has no other to set it against.
	Lift *Lift `json:"lift,omitempty"`
}

// Lift is how far a card's win rate lies above Baseline, that of its deck's other cards.
type Lift struct {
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
