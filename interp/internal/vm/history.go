package vm

import bc "github.com/fuda/fuda/internal/bytecode"

// Only the events that some rule asks about are kept, each until its period ends.

// MaxHistory bounds the words kept.
const MaxHistory = 100_000

func (m *Machine) addToHistory(history int32, args bc.Addr) {
	if len(m.history) > MaxHistory {
		m.fault("the events that are remembered take more than %d words; ask about a shorter period", MaxHistory)
	}
	m.history = append(append(m.history, int64(history)), m.mem[args:][:m.Program.Histories[history]]...)
	m.mem[m.layout.Dirty] = -1
}

func (m *Machine) historyEntry(at int64) []int64 {
	return m.history[at:][:1+m.Program.Histories[m.history[at]]]
}

func (m *Machine) recall(args, cursor bc.Addr, history int64) bool {
	m.loop.recalled = true
	for m.mem[cursor] < int64(len(m.history)) {
		entry := m.historyEntry(m.mem[cursor])
		if m.mem[cursor] += int64(len(entry)); entry[0] == history {
			copy(m.mem[args:], entry[1:])
			return true
		}
	}
	return false
}

func (m *Machine) forget(history int64) {
	kept := m.history[:0]
	for at := int64(0); at < int64(len(m.history)); {
		entry := m.historyEntry(at)
		if at += int64(len(entry)); entry[0] != history {
			kept = append(kept, entry...)
		}
	}
	m.history, m.mem[m.layout.Dirty] = kept, -1
}
