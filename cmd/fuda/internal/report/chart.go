package report

import (
	"fmt"
	"html/template"
	"math"
	"math/bits"
	"slices"

	"github.com/fuda/fuda/interp/sim"
)

// Charts are boxes placed by percentages, so they fit any width and their labels are the page's own text.

// axis runs between round numbers.
type axis struct{ from, to, step float64 }

// axisOver has about five steps, of at least finest.
func axisOver(low, high, finest float64) axis {
	rough := max((high-low)/5, finest)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if step*factor >= rough*0.999 {
			step *= factor
			break
		}
	}
	from := math.Floor(low/step+1e-9) * step
	return axis{from, max(math.Ceil(high/step-1e-9)*step, from+step), step}
}

// at is a percentage of the axis. Values beyond it are put at its ends.
func (a axis) at(value float64) float64 { return 100 * min(max((value-a.from)/(a.to-a.from), 0), 1) }

type tick struct {
	Label string
	Style template.CSS
}

func (a axis) ticks(label func(float64) string) (ticks []tick) {
	for i := range int(math.Round((a.to-a.from)/a.step)) + 1 {
		value := a.from + float64(i)*a.step
		ticks = append(ticks, tick{label(value), style("left:%.2f%%", a.at(value))})
	}
	return ticks
}

// style takes only numbers, so that no name can reach a style.
func style(format string, numbers ...float64) template.CSS {
	var args []any
	for _, number := range numbers {
		args = append(args, number)
	}
	return template.CSS(fmt.Sprintf(format, args...))
}

// interval places a point, its interval, and a line to hold them against.
func (a axis) interval(low, mean, high, line float64) template.CSS {
	placed := style("--low:%.2f%%;--mean:%.2f%%;--high:%.2f%%;--line:%.2f%%", a.at(low), a.at(mean), a.at(high), a.at(line))
	// An end that runs off the axis has no cap.
	if low < a.from {
		placed += ";--low-cap:0"
	}
	if high > a.to {
		placed += ";--high-cap:0"
	}
	return placed
}

type rateChart struct {
	By    string
	Rows  []rateRow
	Ticks []tick
}

type rateRow struct {
	sim.Group
	Style template.CSS
}

// rateCharts share one axis. The line is at the rate that all would have if nothing mattered.
func rateCharts(s Side) (charts []rateChart) {
	low, high, even := 1.0, 0.0, 0.0
	for _, seat := range s.Seats {
		even += seat.WinRate.Mean / float64(len(s.Seats))
	}
	for _, rates := range s.winRates() {
		for _, group := range rates.Groups {
			low, high = min(low, group.WinRate.Low), max(high, group.WinRate.High)
		}
	}
	scale := axisOver(low, high, 0.01)
	for _, rates := range s.winRates() {
		chart := rateChart{By: rates.By, Ticks: scale.ticks(func(rate float64) string { return rounded(100*rate, 0) + "%" })}
		for _, group := range rates.Groups {
			chart.Rows = append(chart.Rows, rateRow{group, scale.interval(group.WinRate.Low, group.WinRate.Mean, group.WinRate.High, even)})
		}
		charts = append(charts, chart)
	}
	return charts
}

type histogram struct {
	Bars  []tick
	Ticks []tick
	// Beyond counts the games that are too long for the axis.
	Beyond int
}

// lengthChart gives each bin an area in proportion to its games. It is nil if all are as long.
func lengthChart(s Side) *histogram {
	if s.Length.Shortest == s.Length.Longest {
		return nil
	}
	scale := axisOver(float64(s.Length.Shortest), float64(percentile(s.Length, s.Finished, 0.995)+1), 1)
	density := func(bin sim.Bin) float64 { return share(bin.Games, bin.To-bin.From+1) }
	bins, tallest := widened(s.Length.Histogram, 1<<bits.Len(uint(scale.to-scale.from)/64)), 0.0
	for _, bin := range bins {
		tallest = max(tallest, density(bin))
	}
	chart := &histogram{Ticks: scale.ticks(func(length float64) string { return rounded(length, 0) })}
	for _, bin := range bins {
		if float64(bin.From) >= scale.to {
			chart.Beyond += bin.Games
			continue
		}
		label := fmt.Sprintf("%d to %d decisions: %s", bin.From, bin.To, counted(bin.Games, "game"))
		if bin.From == bin.To {
			label = counted(bin.From, "decision") + ": " + counted(bin.Games, "game")
		}
		left, right := scale.at(float64(bin.From)), scale.at(float64(bin.To+1))
		chart.Bars = append(chart.Bars, tick{label, style("left:%.2f%%;width:%.2f%%;height:%.2f%%", left, right-left, 100*density(bin)/tallest)})
	}
	return chart
}

// widened joins the bins that are narrower than a power of two. Each lies within one of that width.
func widened(bins []sim.Bin, width int) (joined []sim.Bin) {
	for _, bin := range bins {
		bin.From, bin.To = bin.From&^(width-1), bin.To|(width-1)
		if last := len(joined) - 1; last >= 0 && joined[last].From == bin.From {
			joined[last].Games += bin.Games
		} else {
			joined = append(joined, bin)
		}
	}
	return joined
}

// liftAxis is centred on no lift. The wide intervals of rare cards may run off it.
func liftAxis(cards []sim.Card) axis {
	reach, reaches := 0.01, []float64{}
	for _, card := range cards {
		if lift := card.Lift; lift != nil {
			if reaches = append(reaches, max(-lift.Low, lift.High)); lift.Low > 0 || lift.High < 0 {
				reach = max(reach, -lift.Low, lift.High)
			}
		}
	}
	if slices.Sort(reaches); len(reaches) > 0 {
		reach = max(reach, reaches[len(reaches)*9/10])
	}
	reach = axisOver(0, reach, 0.01).to
	return axis{-reach, reach, reach}
}

// changeInterval puts all win rates on one axis. Each other figure has a unit and an axis of its own.
func changeInterval(all []sim.Difference, d sim.Difference) template.CSS {
	reach := max(-d.Change.Low, d.Change.High, 1e-9)
	for _, other := range all {
		if d.IsRate && other.IsRate {
			reach = max(reach, -other.Change.Low, other.Change.High)
		}
	}
	return axis{-reach, reach, reach}.interval(d.Change.Low, d.Change.Mean, d.Change.High, 0)
}
