package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// A score is a plain variable, so the machine itself tells the log of its changes. It compares the scores
// before each line that everyone reads, at the end of such a line's event, and when a player is asked. So a
// score that is added up card by card has one line, which gives away no more than the position does.

// scoreWatch has the scores as the log last told them. It stays open while chance is asked, since
// one game can stop for chance where another that reads the same does not.
type scoreWatch struct {
	open bool
	told [bc.MaxPlayers + 1]int32
}

// proceed is execute for a caller outside the game.
func (m *Machine) proceed(pc int32) {
	if m.Trace == nil {
		m.scores.open = false
		m.execute(pc)
		return
	}
	for player := 1; player <= m.Seats() && !m.scores.open; player++ {
		m.scores.told[player] = int32(m.Score(player))
	}
	m.scores.open = true
	m.execute(pc)
	if m.status != Deciding || m.decision.Player != 0 {
		m.tellScores()
		m.scores.open = false
	}
}

func (m *Machine) tellScores() {
	for player := 1; player <= m.Seats() && m.scores.open; player++ {
		score := m.Score(player)
		info, change := m.Program.ScoreUp, score-int64(m.scores.told[player])
		if change == 0 {
			continue
		} else if change < 0 {
			info, change = m.Program.ScoreDown, -change
		}
		m.scores.told[player] = int32(score)
		m.Trace.Add(trace.Entry{Info: info, Parts: []state.Value{
			m.Capture(bc.Type{Base: bc.Player}, []int64{int64(player)}),
			m.Capture(bc.Type{Base: bc.Int}, []int64{change}),
			m.Capture(bc.Type{Base: bc.Int}, []int64{score}),
		}})
	}
}

// leaveEntry ends the event that is under way in the trace.
func (m *Machine) leaveEntry() {
	if m.Trace.ShownTo(m.Trace.Cause(), m.Everyone()) {
		m.tellScores()
	}
	m.Trace.Leave()
}
