package sim

import "iter"

// perCard has a value for each definition. To go through it or clear it costs only those that are in use.
type perCard[T any] struct {
	entries []entry[T]
	used    []int32
}

type entry[T any] struct {
	value T
	used  bool
}

// perCards makes so many, for a side's program.
func perCards[T any](s *side, n int) []perCard[T] {
	all := make([]perCard[T], n)
	for i := range all {
		all[i].entries = make([]entry[T], len(s.first.code.Definitions))
	}
	return all
}

func (p *perCard[T]) at(definition int32) *T {
	e := &p.entries[definition]
	if !e.used {
		e.used, p.used = true, append(p.used, definition)
	}
	return &e.value
}

// all yields the values in the order of their first use.
func (p *perCard[T]) all() iter.Seq2[int32, *T] {
	return func(yield func(int32, *T) bool) {
		for _, definition := range p.used {
			if !yield(definition, &p.entries[definition].value) {
				return
			}
		}
	}
}

func (p *perCard[T]) clear() {
	for _, definition := range p.used {
		p.entries[definition] = entry[T]{}
	}
	p.used = p.used[:0]
}
