package approx

import bc "github.com/fuda/fuda/internal/bytecode"

// Set is a set of kinds, zones, phases or enum values. It can be all but some, since "any" must
// hold for whatever a game declares. The zero Set is empty, and equal sets are ==.
type Set struct {
	listed bc.Bits
	allBut bool
}

// All has every member.
var All = Set{allBut: true}

// SetOf has the members of some bits.
func SetOf(members bc.Bits) Set { return Set{listed: members} }

// singles saves making the same few sets again and again.
var singles = func() (sets [256]bc.Bits) {
	for n := range sets {
		sets[n] = bc.BitsOf(n)
	}
	return sets
}()

// Only has one member.
func Only(n int) Set {
	if n < len(singles) {
		return SetOf(singles[n])
	}
	return SetOf(bc.BitsOf(n))
}

// Has reports whether n is a member.
func (s Set) Has(n int) bool { return s.listed.Has(n) != s.allBut }

// IsEmpty reports whether there is no member.
func (s Set) IsEmpty() bool { return s == Set{} }

func (s Set) isSingle() bool { return !s.allBut && s.listed.Len() == 1 }

func (s Set) complement() Set { return Set{s.listed, !s.allBut} }

// Intersect has the members of both sets.
func (s Set) Intersect(t Set) Set {
	switch {
	case s == t || t == All || s.IsEmpty():
		return s
	case s == All || t.IsEmpty():
		return t
	case s.allBut && t.allBut:
		return Set{s.listed.Union(t.listed), true}
	case s.allBut:
		return SetOf(t.listed.Except(s.listed))
	case t.allBut:
		return SetOf(s.listed.Except(t.listed))
	}
	return SetOf(s.listed.Intersect(t.listed))
}

// Union has the members of either set.
func (s Set) Union(t Set) Set { return s.complement().Intersect(t.complement()).complement() }

// Meets reports whether two sets share a member.
func (s Set) Meets(t Set) bool { return !s.Intersect(t).IsEmpty() }

// Within reports whether t has every member.
func (s Set) Within(t Set) bool { return !s.Meets(t.complement()) }
