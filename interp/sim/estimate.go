package sim

import (
	"math"
	"math/big"

	"gonum.org/v1/gonum/mathext"
)

// Products in this package are wrapped in float64, which keeps a compiler from fusing them with a
// sum. That would round differently on some machines.

// z95 is the half-width of a 95% interval, in standard errors.
const z95 = 1.959963984540054

// student is the half-width, in standard errors, of the t interval that misses with some chance. It is rounded,
// since machines differ in the last digits of logarithms.
func student(misses float64, freedom int64) float64 {
	df := float64(min(max(freedom, 1), 100_000))
	x := mathext.InvRegIncBeta(df/2, 0.5, misses)
	return math.Round(1e5*math.Sqrt(df*(1-x)/x)) / 1e5
}

// deriveMean fills in an estimate from its sums, as a format's version has it.
func (e *Estimate) deriveMean(version int) moments {
	m, _ := e.moments()
	lessOne := new(big.Int).Sub(m.deals, big.NewInt(1))
	e.Mean = quotient(m.x, m.n)
	e.Stderr = math.Sqrt(max(quotient(product(m.spread(), m.deals), product(m.n, m.n, m.n, m.n, lessOne)), 0))
	errors := z95
	if version > 1 {
		errors = student(0.05, lessOne.Int64())
	}
	e.Low, e.High = e.Mean-float64(errors*e.Stderr), e.Mean+float64(errors*e.Stderr)
	return m
}

// deriveRate gives Wilson's interval. Where the games of a deal tend to end alike, they are worth
// fewer independent ones, and the interval is widened to match.
func (e *Estimate) deriveRate() (hits, trials int64) {
	m := e.deriveMean(FormatVersion)
	worth, misses := float64(m.n.Int64()), new(big.Int).Sub(m.n, m.x)
	if m.x.Sign() == 0 || misses.Sign() == 0 {
		worth = float64(m.deals.Int64())
	} else if spread := m.spread(); spread.Sign() > 0 {
		worth = min(worth, quotient(product(m.x, misses, m.n, m.n), spread))
	}
	e.Low, e.High = wilson(e.Mean, worth, z95)
	return m.x.Int64(), m.n.Int64()
}

// wilson is the score interval of a rate in n trials.
func wilson(rate, n, z float64) (low, high float64) {
	if n <= 0 {
		return 0, 1
	}
	zz := float64(z * z)
	centre := float64(n*rate) + float64(zz/2)
	reach := float64(z * math.Sqrt(float64(float64(n*rate)*(1-rate))+float64(zz/4)))
	return min(max((centre-reach)/(n+zz), 0), rate), max(min((centre+reach)/(n+zz), 1), rate)
}

// share is 0 of nothing.
func share(part, whole int64) float64 { return float64(part) / float64(max(whole, 1)) }
