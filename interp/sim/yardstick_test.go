//go:build unix

package sim_test

import "math/bits"

// The yardstick is uniformly random Hearts, written by hand with bitboards: the baseline for
// speed ratios.

// A card is suit*16 + rank, with suits C, D, H, S. A set of cards is a uint64.
const (
	suit   = uint64(0x1fff)
	hearts = suit << 32
	queen  = 48 + 10
	points = hearts | 1<<queen
	all    = suit | suit<<16 | suit<<32 | suit<<48
)

var (
	nthBit [256 * 8]uint8 // nthBit[b*8+k] is the position of the k-th set bit of byte b
	pack   [64]uint8
)

func init() {
	for b := range 256 {
		k := 0
		for i := range 8 {
			if b>>i&1 == 1 {
				nthBit[b*8+k] = uint8(i)
				k++
			}
		}
	}
	for i := range 52 {
		pack[i] = uint8(i/13*16 + i%13)
	}
}

// random steps a wyrand generator. The state goes by value to stay in a register.
func random(s uint64) (state, value uint64) {
	s += 0xa0761d6478bd642f
	hi, lo := bits.Mul64(s, s^0xe7037ed1a0b428db)
	return s, hi ^ lo
}

// pick returns a uniformly chosen member of set, without branches.
func pick(set, r uint64) uint64 {
	const low, high = 0x0101010101010101, 0x8080808080808080
	sums := set - set>>1&0x5555555555555555
	sums = sums&0x3333333333333333 + sums>>2&0x3333333333333333
	sums = (sums + sums>>4) & 0x0f0f0f0f0f0f0f0f * low
	k, _ := bits.Mul64(r, sums>>56)
	at := uint64(bits.TrailingZeros64(^((k*low|high)-sums)&high)) & 56
	return at + uint64(nthBit[(set>>at&255)<<3|(k-sums<<8>>at)&7])
}

// orElse and larger are arithmetic, because Go would emit unpredictable branches.
func orElse(a, b uint64) uint64 { return a | b&uint64(int64(a-1)>>63) }
func larger(a, b uint64) uint64 { d := a - b; return a - d&uint64(int64(d)>>63) }

type game struct {
	hand               [4]uint64
	trick, led, played uint64
	points             [4]uint8
	plays, turn, best  uint8 // best is card<<2 | seat
}

func deal(s uint64) (uint64, game) {
	cards, left := pack, uint64(52)
	var h [4]uint64
	for seat := range 3 {
		var hand, r uint64
		for range 13 {
			s, r = random(s)
			j, _ := bits.Mul64(r, left)
			left--
			hand |= 1 << (cards[j&63] & 63)
			cards[j&63] = cards[left&63]
		}
		h[seat] = hand
	}
	h[3] = all &^ (h[0] | h[1] | h[2])
	return s, game{hand: h, turn: uint8(h[1]&1 + h[2]&1*2 + h[3]&1*3)}
}

func (g *game) legal() uint64 {
	hand := g.hand[g.turn&3]
	set := hand & g.led
	if g.plays&3 == 0 {
		if g.plays == 0 {
			return 1
		}
		set = hand & (^hearts | uint64(-int64(g.played&points)>>63))
	} else if g.plays < 4 {
		set = orElse(set, hand&^points)
	}
	return orElse(set, hand)
}

func (g *game) play(card uint64) {
	bit := uint64(1) << (card & 63)
	g.hand[g.turn&3] &^= bit
	g.played |= bit
	g.trick |= bit
	if g.plays&3 == 0 {
		g.led, g.best = suit<<(card&48), 0
	}
	g.best = uint8(larger(uint64(g.best), (card<<2|uint64(g.turn))&-(g.led>>(card&63)&1)))
	g.plays++
	g.turn = (g.turn + 1) & 3
	if g.plays&3 == 0 {
		g.turn = g.best & 3
		g.points[g.turn&3] += uint8(bits.OnesCount64(g.trick&hearts)) + uint8(g.trick>>queen&1)*13
		g.trick, g.led = 0, 0
	}
}

// playYardstick plays games of 52 decisions, and counts those in which a player takes all points.
func playYardstick(games int) (moons int) {
	s := uint64(1)
	for range games {
		var g game
		var r uint64
		for s, g = deal(s); g.plays < 52; {
			s, r = random(s)
			g.play(pick(g.legal(), r))
		}
		if max(g.points[0], g.points[1], g.points[2], g.points[3]) == 26 {
			moons++
		}
	}
	return moons
}
