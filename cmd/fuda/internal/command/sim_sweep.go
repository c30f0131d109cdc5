package command

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/report"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/sim"
)

const maxSweep = 100

// Sweep is what --sweep gives.
type Sweep struct {
	Name   string
	Values []string
}

// Read takes NAME=A..B or NAME=A,B,C.
func (s *Sweep) Read(text string) error {
	expected := fmt.Errorf("NAME=A..B or NAME=A,B,C, with 2 to %d values", maxSweep)
	name, values, _ := strings.Cut(text, "=")
	s.Name, s.Values = name, nil
	for item := range strings.SplitSeq(values, ",") {
		from, to, isRange := strings.Cut(item, "..")
		if !isRange {
			s.Values = append(s.Values, strings.TrimSpace(item))
			continue
		}
		low, badLow := strconv.ParseInt(strings.TrimSpace(from), 10, 32)
		high, badHigh := strconv.ParseInt(strings.TrimSpace(to), 10, 32)
		if badLow != nil || badHigh != nil || high < low || high-low > maxSweep {
			return expected
		}
		for value := low; value <= high; value++ {
			s.Values = append(s.Values, fmt.Sprint(value))
		}
	}
	if name == "" || len(s.Values) < 2 || len(s.Values) > maxSweep {
		return expected
	}
	return nil
}

// point is one batch of a sweep, ready to play.
type point struct {
	typed   *Request
	program *dsl.Program
	options sim.Options
}

// sweep sets up every batch before it plays any, so that a wrong value costs no time.
func (r *Request) sweep() error {
	if err := r.checkSweep(); err != nil {
		return err
	}
	swept := report.Sweep{Name: r.Sweep.Name}
	var points []point
	for _, value := range r.Sweep.Values {
		p, err := r.pointAt(value)
		if err != nil {
			return err
		}
		if card, _, ok := cutStat(r.Sweep.Name); ok {
			swept.Card = bytecode.Unwrap(p.program).CardNamed(card).Name.Text
			p.options.Tried = []string{swept.Card}
			if p.options.Trials == 0 {
				p.options.Trials = 1
			}
		}
		points = append(points, p)
	}
	files, err := r.reportFiles(r.inputs(points[0].program.Ruleset()))
	if err != nil {
		return err
	}
	games, elapsed := 0, 0.0
	for i, p := range points {
		document, seconds, err := p.typed.playBatch(p.program, p.options)
		if err != nil {
			return err
		}
		swept.Points = append(swept.Points, report.Point{Value: r.Sweep.Values[i], Result: document})
		games, elapsed = games+document.Games, elapsed+seconds
		if document.Partial && !document.Hopeless {
			break
		}
	}
	return r.publish(swept, files, fmt.Sprintf("%s in %.2f s\n", counted(games, "game"), elapsed))
}

func (r *Request) checkSweep() error {
	changed, _, _ := r.changed()
	_, isSet := r.Setup.Params[r.Sweep.Name]
	switch {
	case changed != nil:
		return usage.Errorf("--sweep and the --compare flags each play the games several ways; give one or the other")
	case r.Shard.Count > 0:
		return usage.Errorf("--sweep cannot be split with --shard; run each value as a batch of its own, with --set")
	case isSet || r.Sweep.Name == "players" && r.Setup.Players != 0:
		return usage.Errorf("%s is both set and swept", r.Sweep.Name)
	}
	return nil
}

func (r *Request) pointAt(value string) (p point, err error) {
	p.typed = r.sameGame()
	if r.Sweep.Name != "players" {
		p.typed.Setup.Params[r.Sweep.Name] = value
	} else if p.typed.Setup.Players, err = strconv.Atoi(value); err != nil || p.typed.Setup.Players < 1 {
		return p, usage.Errorf("--sweep players takes whole numbers from 1, not '%s'", value)
	}
	compiled := p.typed.sameGame()
	if p.program, err = compiled.program(); err != nil {
		return p, err
	}
	if p.options, err = compiled.batch(p.program); err != nil {
		return p, err
	}
	none := p.options
	none.Games, none.Trials = 0, sim.NoTrials
	_, err = sim.Run(context.Background(), p.program, none)
	return p, err
}
