package codegen

import (
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (f *function) addPrompt(prompt *bc.Prompt) int32 {
	for i := range prompt.Groups {
		group := &prompt.Groups[i]
		switch t := group.Options.Type; {
		case t.Wide():
			group.Words, group.Cards = int32(f.layout.Width), true
		case t.Shape == bc.Set:
			group.Words = int32(f.layout.Words(t))
		case t.Shape != bc.Range:
			group.Words = 1
		}
		prompt.OneWord = len(prompt.Groups) == 1 && !f.out.Reference && prompt.Seat != 0 && group.Cards && group.Words == 1 && group.Costs < 2 && !group.Announces
	}
	f.prompts, f.out.Prompts = append(f.prompts, prompt), append(f.out.Prompts, prompt)
	return int32(len(f.out.Prompts) - 1)
}

func plain(text string) bc.Sentence { return bc.Sentence{Source: text, Words: []string{text}} }

// askWith stops at a prompt. Playouts do not work out the values in its question.
func (f *function) askWith(prompt *bc.Prompt, question *model.Node) {
	worded := f.newLabel()
	f.emitJump(bc.JumpUntraced, 0, 0, 0, worded)
	prompt.Text = f.sentence(question)
	f.place(worded)
	f.emitK(bc.Ask, 0, 0, 0, f.addPrompt(prompt))
}

// newPrompt has registers for the answer. A seat of the none type is chance.
func (f *function) newPrompt(seat *model.Node) *bc.Prompt {
	prompt := &bc.Prompt{Group: f.registers(1), Value: f.registers(1)}
	if seat.Op == model.LocalRef && f.locals[seat.Local] != 0 {
		prompt.Seat = f.locals[seat.Local]
	} else if seat.Type.Loose != model.None {
		prompt.Seat = f.temp(model.Player)
		f.into(seat, prompt.Seat)
	}
	return prompt
}

// options puts a group's options in registers of its own, since the runtime may strike some out.
func (f *function) options(n *model.Node) bc.OptionGroup {
	at := f.temp(n.Type)
	f.into(n, at)
	return bc.OptionGroup{Domain: bc.Values, Options: bc.Operand{Addr: at, Type: n.Type.Type}}
}

func (f *function) labelled(label string, available *model.Node) bc.OptionGroup {
	group := f.options(available)
	group.Domain, group.Label = bc.Labelled, label
	return group
}

func (f *function) declining(labels []string) (groups []bc.OptionGroup) {
	for _, label := range labels {
		group := f.labelled(label, &model.Node{Op: model.Const, Type: model.Bool, Int: 1})
		group.Decline = true
		groups = append(groups, group)
	}
	return groups
}

func (f *function) chooseValue(n *model.Node) bc.Addr {
	prompt := f.newPrompt(n.Args[0])
	defer f.release(f.top)
	options := n.Args[1]
	if options.Op == model.Pool && prompt.Seat == 0 {
		return f.drawFromPool(prompt, options)
	}
	group := bc.OptionGroup{Domain: bc.Values}
	if isFromPool(options) && prompt.Seat == 0 {
		at, t := f.poolSet(options)
		group.Options = bc.Operand{Addr: at, Type: t.Type}
	} else {
		group = f.options(options)
	}
	prompt.Groups = append([]bc.OptionGroup{group}, f.declining(n.Labels)...)
	prompt.Source, prompt.Always, prompt.Round = f.value(n.Args[2]), n.Int != 0, n.Round
	f.askWith(prompt, n.Args[3])
	return prompt.Value
}

func (f *function) pick(n *model.Node) bc.Addr {
	prompt := f.newPrompt(n.Args[0])
	defer f.release(f.top)
	for i, label := range n.Labels {
		prompt.Groups = append(prompt.Groups, f.labelled(label, n.Args[3+i]))
	}
	prompt.Source, prompt.Discreet = f.value(n.Args[1]), n.Discreet
	f.askWith(prompt, n.Args[2])
	f.emit(bc.Add, prompt.Group, prompt.Group, f.constant(1))
	return prompt.Group
}

// end finds the top or bottom cards. Its prompt is for chance, about cards still shuffled.
func (f *function) end(n *model.Node) bc.Addr {
	args, cards := f.operands(n.Args), f.temp(objectSet)
	prompt := &bc.Prompt{Text: plain(f.out.Phrases.Make(bc.Message("turn up a shuffled card"))), Retry: true}
	prompt.Groups = []bc.OptionGroup{{Domain: bc.Values, Options: bc.Operand{Addr: cards, Type: objectSet.Type}}}
	f.emitK(n.Row.Opcode(), cards, args[0], args[1], f.addPrompt(prompt))
	return cards
}

// menu offers each action with the values of its first parameter, and then asks for the rest
// one at a time.
func (f *function) menu(n *model.Node, acted bc.Addr) bc.Addr {
	defer f.release(f.top)
	prompt, actions, done := f.newPrompt(n.Args[0]), n.Menu.Actions, f.newLabel()
	declined, restart := f.newLabel(), f.here()
	prompt.Menu, prompt.Text = true, plain(n.Menu.Prompt)
	prompt.Passable = len(n.Labels) == 1 && prompt.Seat != 0 && !f.out.Reference
	for i, at := range f.emptyOffers(actions) {
		defer f.bind(actions[i].Params[len(actions[i].Params)-1], prompt.Seat)()
		prompt.Groups = append(prompt.Groups, f.offer(actions[i], at))
	}
	prompt.Groups = append(prompt.Groups, f.declining(n.Labels)...)
	id := f.addPrompt(prompt)
	f.restarts[id] = restart
	f.emitK(bc.Ask, 0, 0, 0, id)
	if len(n.Labels) > 0 && len(actions) > 1 { // most menus are declined
		f.emitJump(bc.JumpEq, 0, prompt.Group, f.constant(int64(len(actions))), declined)
	}
	for i, action := range actions {
		other := f.newLabel()
		f.emitJump(bc.JumpNe, 0, prompt.Group, f.constant(int64(i)), other)
		f.take(action, prompt, prompt.Groups[i])
		f.emitK(bc.Const, acted, 0, 0, 1)
		f.jump(done)
		f.place(other)
	}
	f.place(declined)
	f.clear(acted, model.Bool)
	f.place(done)
	return acted
}

func firstOptions(action *model.Func) *model.Node {
	if options := action.Offer.Options; len(options) > 0 {
		return options[0]
	}
	return &model.Node{Op: model.Const, Type: model.Bool, Int: 1}
}

// emptyOffers gives each action its registers, and empties them together: most actions of a menu
// fail their first test, and then have nothing more to do.
func (f *function) emptyOffers(actions []*model.Func) (addrs []bc.Addr) {
	start, guarded := f.registers(0), false
	for i, action := range actions {
		t := firstOptions(action).Type
		at, words := f.temp(t), f.words(t)
		addrs, guarded = append(addrs, at), guarded || action.Offer.Guard != nil
		if t.Shape == bc.List {
			f.reserve(at, words)
			words = 1
		}
		if t.Shape == bc.List || i == len(actions)-1 {
			if guarded {
				f.copyWords(start, 0, int(at-start)+words)
			}
			start, guarded = f.registers(0), false
		}
	}
	return addrs
}

func (f *function) offer(action *model.Func, at bc.Addr) bc.OptionGroup {
	offer, options, done := action.Offer, firstOptions(action), f.newLabel()
	group := bc.OptionGroup{Domain: bc.Labelled, Label: bc.Spaced(action.Name), Action: f.events[action], Costs: offer.Costs}
	if len(offer.Options) > 0 {
		group.Domain = bc.Values
		group.Label = strings.TrimSpace(group.Label + " " + action.Prepositions[0])
	}
	if offer.Guard != nil {
		f.branch(offer.Guard, false, done)
	}
	f.into(options, at)
	f.place(done)
	group.Options = bc.Operand{Addr: at, Type: options.Type.Type}
	model.Reach(func(n *model.Node) { group.Announces = group.Announces || asksIfUsable(n) }, offer.Guard, options)
	return group
}

func asksIfUsable(n *model.Node) bool { return is(n, bc.Usable) || n.Row == bc.Named("usable_by") }

func (f *function) take(action *model.Func, menu *bc.Prompt, group bc.OptionGroup) {
	defer f.release(f.top)
	deed := &model.Node{Op: model.Do, Pos: action.Pos, Func: action}
	for i, param := range action.Params {
		deed.Args = append(deed.Args, &model.Node{Op: model.LocalRef, Type: param.Type, Local: param})
		switch {
		case i == len(action.Offer.Options): // the player
			defer f.bind(param, menu.Seat)()
		case i == 0:
			defer f.bind(param, menu.Value)()
		default:
			prompt := &bc.Prompt{Seat: menu.Seat, Group: f.registers(1), Value: f.registers(1)}
			prompt.Action, prompt.Param = group.Action, int32(i)
			if action.Params[0].Type.Is(bc.Object) {
				prompt.Source = menu.Value
			}
			prompt.Groups = []bc.OptionGroup{f.options(action.Offer.Options[i])}
			f.askWith(prompt, action.Offer.Prompts[i])
			defer f.bind(param, prompt.Value)()
		}
	}
	if len(action.Offer.Options) > 0 && action.Params[0].Type.Is(bc.Object) && !f.countsPlays {
		f.emitK(bc.CountPlayed, 0, menu.Value, 0, 1)
	}
	if f.statement(action.Offer.Pay); group.Costs > 1 && !group.Announces {
		f.emit(bc.Paid, 0, 0, 0)
	}
	nobody := &model.Node{Op: model.Const, Type: model.Player}
	deed.Args = append(deed.Args, nobody, nobody)
	if f.statement(deed); group.Announces {
		f.emit(bc.Paid, 0, 0, 0)
	}
}
