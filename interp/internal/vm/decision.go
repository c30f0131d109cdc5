package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Decision is where a game has stopped.
type Decision struct {
	Player  int // from 1; 0 is chance
	Options int
	prompt  int32
}

// Option is one answer to a decision.
type Option struct {
	Group *bc.OptionGroup
	Value int64
	group int
}

// Decision returns the open decision.
func (m *Machine) Decision() Decision { return m.decision }

// Prompt describes the open decision.
func (m *Machine) Prompt() *bc.Prompt { return m.Program.Prompts[m.decision.prompt] }

// Asker is the object whose ability asks, or none.
func (m *Machine) Asker() int64 { return m.mem[m.Prompt().Source] }

func (m *Machine) groupSize(group *bc.OptionGroup) int {
	at := group.Options.Addr
	switch t := group.Options.Type; {
	case group.Domain == bc.Labelled:
		return int(truth(m.mem[at] != 0))
	case t.Wide():
		return m.count(at)
	case t.Shape == bc.List:
		return int(m.mem[at])
	case t.Shape == bc.Range:
		return int(max(m.mem[at+1]-m.mem[at]+1, 0))
	}
	return countBits(m.mem[at : at+1])
}

func (m *Machine) groupValue(group *bc.OptionGroup, n int) int64 {
	at := group.Options.Addr
	switch t := group.Options.Type; {
	case group.Domain == bc.Labelled:
		return 0
	case t.Wide():
		return m.objects[nthBit(m.wide(at), n)].ref
	case t.Shape == bc.List:
		return m.list(at)[n]
	case t.Shape == bc.Range:
		return m.mem[at] + int64(n)
	}
	return int64(nthBit(m.mem[at:at+1], n))
}

// Option returns option n of the open decision, from 0.
func (m *Machine) Option(n int) Option { return m.option(m.Prompt(), n) }

func (m *Machine) option(prompt *bc.Prompt, n int) Option {
	for i := range prompt.Groups {
		group := &prompt.Groups[i]
		if i < len(prompt.Groups)-1 {
			if size := m.groupSize(group); n >= size {
				n -= size
				continue
			}
		}
		return Option{group, m.groupValue(group, n), i}
	}
	return Option{}
}

// MaxOptions bounds one decision.
const MaxOptions = 10_000

func (m *Machine) ask(id int32) (stop bool) {
	prompt := m.Program.Prompts[id]
	m.decision = Decision{prompt: id, Player: int(m.mem[prompt.Seat])}
	chance := prompt.Seat == 0
	if !chance && m.mem[m.layout.Players]>>m.player(m.mem[prompt.Seat], m.pc)&1 == 0 {
		m.mem[prompt.Group], m.mem[prompt.Value] = -1, 0 // nobody who has left is asked anything
		return false
	}
	onlyDeclining := !prompt.Menu && !prompt.Always
	for i := range prompt.Groups {
		group := &prompt.Groups[i]
		size := m.groupSize(group)
		if size > 0 && !chance && m.rehearsal == nil && (m.paying || group.Costs > 1 || group.Announces) {
			size = m.dropDeadEnds(i, size)
		}
		if size > 1 && !chance && group.Options.Type.Wide() && m.overlap(group.Options.Addr, m.layout.Loose) {
			m.fixOrder(group.Options.Addr) // unseen cards are offered by their positions
		}
		m.decision.Options += size
		onlyDeclining = onlyDeclining && (size == 0 || group.Decline)
	}
	switch options := m.decision.Options; {
	case options == 0 || onlyDeclining:
		m.mem[prompt.Group], m.mem[prompt.Value] = -1, 0
		return false
	case chance && !m.AskChance:
		m.answer(prompt, m.option(prompt, m.below(options)))
		return false
	case options > MaxOptions && !chance:
		m.fault("this offers %d options; the limit is %d", options, MaxOptions)
	}
	m.status = Deciding
	return true
}

func (m *Machine) answer(prompt *bc.Prompt, option Option) {
	if m.mem[m.layout.Chain] != 0 && m.decision.Options > 1 && !(prompt.Menu && option.Group.Decline) {
		m.mem[m.layout.Chain], m.loop = 0, loopWatch{} // a real choice: what follows is not forced
	}
	if prompt.Retry {
		m.fix(slotOf(option.Value), 2*truth(m.code.Instrs[m.pc].Op == bc.Top)-1)
		return
	}
	m.mem[prompt.Group], m.mem[prompt.Value] = int64(option.group), option.Value
	if group := option.Group; group.Costs > 1 || group.Announces {
		m.paying = m.paying || m.doubtful(option)
	}
}

// Choose takes option n of the open decision, and runs to the next stop.
func (m *Machine) Choose(n int) (err error) {
	defer m.catch(&err)
	m.steps = MaxSteps
	m.take(m.Option(n))
	return nil
}

// Roll lets chance take the open decision, as it would have without AskChance.
func (m *Machine) Roll() error { return m.Choose(m.below(m.decision.Options)) }

func (m *Machine) take(option Option) {
	m.answer(m.Prompt(), option)
	m.status = Idle
	m.execute(m.pc)
}
