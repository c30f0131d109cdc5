package sim

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
	"strings"
)

// wide is a signed integer of 128 bits.
type wide struct {
	high int64
	low  uint64
}

func (w *wide) addProduct(a, b int64) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	var carry uint64
	w.low, carry = bits.Add64(w.low, low, 0)
	w.high += int64(high+carry) - a>>63&b - b>>63&a
}

func (w wide) big() *big.Int {
	n := big.NewInt(w.high)
	return n.Add(n.Lsh(n, 64), new(big.Int).SetUint64(w.low))
}

// sums adds up figures deal by deal: the games of a deal share their chance, so it is the deals
// that are independent. In a deal, n games finish, and a figure comes to x in all.
type sums struct {
	games        int64 // of the open deal
	deals, n, nn int64
	figures      []figureSums
}

type figureSums struct {
	open      int64
	x, xn, xx wide
}

func newSums(figures int) sums { return sums{figures: padded[figureSums](figures)} }

func (s *sums) add(values []int64) {
	s.games++
	for i := range s.figures {
		s.figures[i].open += values[i]
	}
}

func (s *sums) closeDeal() {
	n := s.games
	if n == 0 {
		return
	}
	s.games, s.deals, s.n, s.nn = 0, s.deals+1, s.n+n, s.nn+n*n
	for i := range s.figures {
		f := &s.figures[i]
		f.x.addProduct(f.open, 1)
		f.xn.addProduct(f.open, n)
		f.xx.addProduct(f.open, f.open)
		f.open = 0
	}
}

// estimate has only its Sums. Each game counts as so many seats.
func (s *sums) estimate(figure int, seats int64) Estimate {
	f := s.figures[figure]
	m := moments{big.NewInt(s.deals), big.NewInt(s.n * seats), f.x.big(), big.NewInt(s.nn * seats * seats), product(f.xn.big(), big.NewInt(seats)), f.xx.big()}
	return Estimate{Sums: m.String()}
}

// moments are the sums of one figure, as Estimate.Sums has them.
type moments struct{ deals, n, x, nn, xn, xx *big.Int }

const momentIntegers = 6

func (m moments) all() []*big.Int { return []*big.Int{m.deals, m.n, m.x, m.nn, m.xn, m.xx} }

func (m moments) String() string { return strings.Trim(fmt.Sprint(m.all()), "[]") }

// moments is not ok for sums that no games could give.
func (e Estimate) moments() (m moments, ok bool) {
	numbers, _ := integers(e.Sums, momentIntegers)
	if numbers == nil {
		return moments{new(big.Int), new(big.Int), new(big.Int), new(big.Int), new(big.Int), new(big.Int)}, false
	}
	m = moments{numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]}
	possible := m.deals.Sign() >= 0 && m.deals.Sign() == m.n.Sign() && m.deals.Cmp(m.n) <= 0 && m.n.IsInt64()
	return m, possible && m.spread().Sign() >= 0
}

func (e *Estimate) add(other Estimate) { e.Sums = addIntegers(e.Sums, other.Sums, momentIntegers) }

// integers reads so many from a text. An empty one is ok, and gives none.
func integers(text string, count int) (numbers []*big.Int, ok bool) {
	const mostDigits = 40
	fields := strings.Fields(text)
	if len(fields) != count {
		return nil, text == ""
	}
	for _, field := range fields {
		if len(field) > mostDigits {
			return nil, false
		}
		number, ok := new(big.Int).SetString(field, 10)
		if !ok {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

func addIntegers(a, b string, count int) string {
	sums, _ := integers(a, count)
	more, _ := integers(b, count)
	if sums == nil || more == nil {
		return cmp.Or(a, b)
	}
	for i, sum := range sums {
		sum.Add(sum, more[i])
	}
	return strings.Trim(fmt.Sprint(sums), "[]")
}

// spread is the variance of the mean x/n, times n⁴. In floating point it would cancel badly.
func (m moments) spread() *big.Int {
	sum := product(m.xx, m.n, m.n)
	sum.Add(sum, product(m.x, m.x, m.nn))
	return sum.Sub(sum, product(big.NewInt(2), m.x, m.n, m.xn))
}

func product(factors ...*big.Int) *big.Int {
	result := big.NewInt(1)
	for _, factor := range factors {
		result.Mul(result, factor)
	}
	return result
}

// quotient is 0 if b is.
func quotient(a, b *big.Int) float64 {
	if b.Sign() == 0 {
		return 0
	}
	value, _ := new(big.Rat).SetFrac(a, b).Float64()
	return value
}
