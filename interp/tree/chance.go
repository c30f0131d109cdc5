package tree

// chance runs through every sequence of outcomes of one stretch of play, as an odometer does.
// The stretch is played once for each, and its rolls can depend on those before them.
type chance struct {
	rolls []roll
	used  int // by the play in progress
}

type roll struct{ outcome, options int }

func (c *chance) roll(options int) int {
	if c.used == len(c.rolls) {
		c.rolls = append(c.rolls, roll{options: options})
	}
	c.used++
	return c.rolls[c.used-1].outcome
}

// odds is n if the sequence comes up one time in n.
func (c *chance) odds() float64 {
	odds := 1.0
	for _, r := range c.rolls {
		odds *= float64(r.options)
	}
	return odds
}

// advance goes to the next sequence, if there is one.
func (c *chance) advance() bool {
	c.used = 0
	for ; len(c.rolls) > 0; c.rolls = c.rolls[:len(c.rolls)-1] {
		last := &c.rolls[len(c.rolls)-1]
		if last.outcome++; last.outcome < last.options {
			return true
		}
	}
	return false
}
