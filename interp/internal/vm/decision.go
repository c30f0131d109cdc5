package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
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

// Unaware returns the players who must not learn of the open decision: it is whether to use an ability of a card
// that they do not know. Its first option does, and its second does not.
func (m *Machine) Unaware() (players uint16) {
	if m.status != Deciding || !m.Prompt().Discreet || m.decision.Options != 2 {
		return 0
	}
	if o := m.Current(m.Asker()); o != nil && o.IsCard() {
		return m.Everyone() &^ o.Known() &^ (1 << m.decision.Player)
	}
	return 0
}

func (m *Machine) groupSize(group *bc.OptionGroup) int {
	words := m.mem[group.Options.Addr:]
	switch shape := group.Options.Type.Shape; {
	case group.Domain == bc.Labelled:
		return int(state.Truth(words[0] != 0))
	case shape == bc.Set:
		return state.CountBits(words[:group.Words])
	case shape == bc.List:
		return int(words[0])
	}
	return int(max(words[1]-words[0]+1, 0))
}

func (m *Machine) groupValue(group *bc.OptionGroup, n int) int64 {
	words := m.mem[group.Options.Addr:]
	switch shape := group.Options.Type.Shape; {
	case group.Domain == bc.Labelled:
		return 0
	case group.Cards:
		return m.At(state.NthBit(words[:group.Words], n)).Ref()
	case shape == bc.Set:
		return int64(state.NthBit(words[:group.Words], n))
	case shape == bc.List:
		return words[1+n]
	}
	return words[0] + int64(n)
}

// Option returns option n of the open decision, from 0.
func (m *Machine) Option(n int) Option {
	index, nth := m.GroupOf(n)
	group := &m.Prompt().Groups[index]
	return Option{group, m.groupValue(group, nth), index}
}

// GroupOf says in which of the prompt's groups option n is, and how many come before it there.
func (m *Machine) GroupOf(n int) (index, nth int) {
	prompt := m.Prompt()
	last := len(prompt.Groups) - 1
	for index = m.nextOffer(prompt.Spans[:last], 0); index < last; index = m.nextOffer(prompt.Spans[:last], index+1) {
		size := m.groupSize(&prompt.Groups[index])
		if n < size {
			break
		}
		n -= size
	}
	return index, n
}

// ObjectIn splits an option into the object that it is about, if any, and the rest.
func (m *Machine) ObjectIn(offered Option) (ref, rest int64) {
	switch offered.Group.Options.Type.Base {
	case bc.Object:
		return offered.Value, 0
	case bc.Ability:
		return m.Holder(offered.Value), int64(state.AbilityID(offered.Value))
	case bc.Zone:
		return offered.Value >> bc.SlotBits, int64(uint16(offered.Value))
	}
	return 0, offered.Value
}

// OffersAs reports whether two courses of one game have come to the same options.
func (m *Machine) OffersAs(other *Machine) bool {
	same := m.decision == other.decision
	for n := 0; same && n < m.decision.Options; n++ {
		same = m.Option(n) == other.Option(n)
	}
	return same
}

// MaxOptions bounds one decision.
const MaxOptions = 10_000

type offeredGroup struct{ index, size int }

func (m *Machine) ask(id int32) (stop bool) {
	prompt, mem := m.Program.Prompts[id], m.mem
	player, chance := mem[prompt.Seat], prompt.Seat == 0
	m.decision = Decision{prompt: id, Player: int(player)}
	m.Writer().TakeUp()
	if m.leaving != 0 && prompt.Menu && !m.paying && m.rehearsal == nil {
		m.pc = m.withdraw(m.code.Restarts[id])
		return false
	}
	if !chance && (!m.Playing(state.NeedPlayer(player)) || prompt.Menu && m.Conceded(int(player)) && !m.paying) {
		mem[prompt.Group], mem[prompt.Value] = -1, 0 // nobody who has left is asked anything
		return false
	}
	options, worthAsking, offered := 0, prompt.Menu || prompt.Always, m.offered[:0]
	for i := m.nextOffer(prompt.Spans, 0); i < len(prompt.Spans); i = m.nextOffer(prompt.Spans, i+1) {
		group := &prompt.Groups[i]
		size := m.groupSize(group)
		if size > 0 && !chance && (m.paying || group.Costs > 1 || group.Announces) && m.rehearsal == nil {
			size = m.dropDeadEnds(i, size)
		}
		if size > 1 && !chance && group.Cards {
			m.zones.FixOrder(group.Options.Addr) // unseen cards are offered by their positions
		}
		options, offered = options+size, append(offered, offeredGroup{i, size})
		worthAsking = worthAsking || size > 0 && !group.Decline
	}
	if m.decision.Options = options; cap(offered) > cap(m.offered) {
		m.offered = offered
	}
	var option Option
	switch {
	case options == 0 || !worthAsking:
		mem[prompt.Group], mem[prompt.Value] = -1, 0
		return false
	case chance && !m.AskChance:
		option = m.among(prompt, offered, m.below(options))
	case options > MaxOptions && !chance:
		state.Fail("this offers %d options; the limit is %d", options, MaxOptions)
	case m.Conceded(int(player)) && m.rehearsal == nil:
		m.answer(prompt, m.leastOption())
		return false
	case m.playout.left > 0 && !m.playout.onlyPasses:
		m.playout.left, m.steps = m.playout.left-1, MaxSteps
		for again := true; again; again = m.isCopy(option) {
			option = m.among(prompt, offered, Below(m.playout.random.Uint64(), options))
		}
	default:
		m.status = Deciding
		return true
	}
	m.answer(prompt, option)
	return false
}

// among is Option, when the sizes of the groups are known.
func (m *Machine) among(prompt *bc.Prompt, offered []offeredGroup, n int) Option {
	for ; n >= offered[0].size; offered = offered[1:] {
		n -= offered[0].size
	}
	group := &prompt.Groups[offered[0].index]
	return Option{group, m.groupValue(group, n), offered[0].index}
}

// nextOffer passes over the groups that are plainly empty.
func (m *Machine) nextOffer(spans []bc.OptionSpan, i int) int {
	for mem := (operands{&m.mem[0]}); i < len(spans); i++ {
		span := spans[i]
		if span.Words == 4 {
			if !isEmpty(mem.quad(span.First)) {
				break
			}
		} else if span.Words != 1 || mem.get(span.First) != 0 {
			break
		}
	}
	return i
}

func (m *Machine) answer(prompt *bc.Prompt, option Option) {
	if m.decision.Options > 1 && !(prompt.Menu && option.Group.Decline) {
		m.breakChain()
	}
	if prompt.Retry {
		m.Writer().Fix(state.SlotOf(option.Value), endOf(&m.code.Instrs[m.pc]))
		return
	}
	if !option.Group.Decline && !prompt.Discreet {
		m.Writer().PutBack()
	}
	if m.Draws != nil && prompt.Seat == 0 && option.Group.Cards {
		m.Draws.Picked(option.Value, m.Wide(option.Group.Options.Addr))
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
	m.proceed(m.pc)
}
