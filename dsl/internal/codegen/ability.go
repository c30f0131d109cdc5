package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// abilityCode compiles the functions of one ability.
type abilityCode struct {
	*generator
	*model.Ability
	// An item's row holds, after its variables: captures, the event's arguments, targets.
	offsets map[*model.Local]int32
}

func (g *generator) compileAbilities() {
	// Coverage also lists the abilities that cannot run.
	for _, a := range g.model.Abilities[1:] {
		info := &g.out.Abilities[a.ID]
		info.Label, info.Site, info.Role = a.Label, diag.Site(a.Pos), a.Role
	}
	for _, a := range g.live.Abilities {
		info := &g.out.Abilities[a.ID]
		info.Rules, info.Zones, info.Class, info.Costs = a.Rules, a.Zones, int32(a.Index), a.Costs
		info.Declinable, info.BySlot = a.Declinable, g.errs.IsOld(a.Pos)
		info.Next, info.Optional, info.AtOnce, info.ReadsSelf = a.Next, a.Optional, a.AtOnce, a.ReadsSelf
		info.Prevents = a.Prevents
		info.OfState, info.Shapes = a.OfState, a.Shapes
		if a.Once != nil {
			info.Once = g.storage[a.Once].index
		}
		info.Own, info.Kinds = a.Owner != nil && a.Owner.Zone == nil, a.Kinds
		if a.Keyword != nil {
			info.Keyword = g.describeKeyword(a)
		}
		if a.Role == bc.RoleLayer && g.model.Dependent[a.Index] {
			info.Reads, info.Changes = g.derivedUse(a)
		}
		for _, part := range a.Layered {
			info.Layered = append(info.Layered, part.ID)
		}
		if a.Item != nil {
			info.Item = int32(a.Item.ID)
		}
		c := abilityCode{generator: g, Ability: a, offsets: map[*model.Local]int32{}}
		c.layOut(info)
		info.Match, info.Prepare, info.Body = c.match(), c.prepare(), c.body()
		info.Routines = c.routines()
	}
}

func (g *generator) describeKeyword(a *model.Ability) bc.KeywordInfo {
	s := g.storage[a.Keyword]
	info := bc.KeywordInfo{Is: true, Offset: s.printed}
	if s.kind == bc.InFlag {
		info.Flag = s.index
	}
	if len(a.Keyword.Amounts) > 0 {
		info.Arguments = g.storage[a.Keyword.Amounts[0]].printed
	}
	for _, argument := range a.Arguments {
		info.Words += int32(g.storedWords(argument.Type))
	}
	g.layout.RowSize = max(g.layout.RowSize, int(info.Words)) // a grant keeps them in a row
	return info
}

// capturesOf is what the object that runs an ability keeps from where it was made.
func capturesOf(a *model.Ability) []*model.Local {
	if a.Owner == nil {
		return a.Arguments
	}
	return a.Owner.Captures
}

func (c abilityCode) layOut(info *bc.AbilityInfo) {
	end := c.itemWords
	add := func(locals []*model.Local, words func(model.Type) int) {
		for _, local := range locals {
			info.Kept = append(info.Kept, bc.Kept{At: end, Words: int32(words(local.Type)), Type: local.Type.Type})
			c.offsets[local], end = end, end+int32(words(local.Type))
		}
	}
	add(capturesOf(c.Ability), c.storedWords)
	if info.Captures, info.Args = [2]int32{c.itemWords, end}, end; c.Item != nil {
		add(c.Bindings, c.words)
		add(c.Targets, c.storedWords)
		info.Targets = slices.Clip(info.Kept[len(info.Kept)-len(c.Targets):])
		if c.Together != nil {
			info.Together = end
			add([]*model.Local{c.Together}, c.words)
		}
	}
	c.layout.RowSize = max(c.layout.RowSize, int(end))
}

// part compiles a function whose first argument is the holder: an item, a lasting effect or
// a card. It starts by loading whatever the code uses.
func (c abilityCode) part(name string, forItem bool, params []*model.Local, result model.Type, code []*model.Node, body func(*function, bc.Addr)) bc.FuncID {
	uses := func(local *model.Local) bool {
		return local != nil && slices.ContainsFunc(code, func(n *model.Node) bool { return n.Mentions(local) })
	}
	id := c.function(c.Label+": "+name, c.Pos, append([]*model.Local{c.Holder}, params...), result, func(f *function, value bc.Addr) {
		f.holder, f.kept = f.locals[c.Holder], map[*model.Local]int32{}
		captures := capturesOf(c.Ability)
		if len(c.Arguments) > 0 && !forItem {
			captures = nil
			f.takeInstance(c.Arguments)
		}
		if f.locals[c.Self] = f.holder; uses(c.Self) && (forItem || c.Owner != nil && c.Owner.Zone != nil) {
			f.locals[c.Self] = f.registers(1)
			f.emit(bc.Link, f.locals[c.Self], f.holder, 0)
		}
		if uses(c.You) {
			f.locals[c.You] = f.registers(1)
			f.emit(bc.Controller, f.locals[c.You], f.holder, 0)
		}
		for _, local := range slices.Concat(captures, c.Targets) {
			if uses(local) && (forItem || !slices.Contains(c.Targets, local)) {
				f.locals[local], f.kept[local] = f.loadRow(f.holder, c.offsets[local], local.Type), c.offsets[local]
			}
		}
		for _, local := range append(slices.Clip(c.Bindings), c.Together) {
			if forItem && uses(local) {
				f.locals[local] = f.temp(local.Type)
				f.emitK(bc.Field, f.locals[local], f.holder, bc.Addr(c.words(local.Type)), c.offsets[local])
				if local.Type.Wide() && (f.reusesSlots || f.testing) {
					f.emitK(bc.Prune, f.locals[local], f.holder, 0, bc.PruneSinceMade)
				}
			}
		}
		if forItem {
			given := slices.Concat(c.Bindings, captures, c.Targets, []*model.Local{c.Together})
			f.dateAll(&model.Node{Op: model.Seq, Args: slices.DeleteFunc(slices.Clone(code), isNil)}, given)
		}
		body(f, value)
	})
	c.functions[id].indirect = true
	return id
}

// takeInstance is for a function whose first argument is an instance of a keyword's ability.
func (f *function) takeInstance(arguments []*model.Local) {
	instance := f.holder
	f.holder = f.registers(1)
	f.emit(bc.AbilitySource, f.holder, instance, 0)
	start := f.registers(0)
	for _, argument := range arguments {
		f.bind(argument, f.registers(f.storedWords(argument.Type)))
	}
	f.emit(bc.Arguments, start, instance, f.registers(0)-start)
	for _, argument := range arguments {
		f.pruned(f.locals[argument], argument.Type)
	}
}

func (c abilityCode) match() bc.FuncID {
	if c.Match == nil {
		return 0
	}
	return c.part("condition", false, c.Bindings, model.Bool, []*model.Node{c.Match}, func(f *function, result bc.Addr) { f.into(c.Match, result) })
}

func (c abilityCode) prepare() bc.FuncID {
	if c.Prepare == nil || c.Item == nil {
		return 0
	}
	return c.part("targets and costs", true, nil, model.Void, []*model.Node{c.Prepare}, func(f *function, _ bc.Addr) {
		for _, target := range c.Targets {
			f.kept[target] = c.offsets[target]
		}
		f.statement(c.Prepare)
	})
}

func (c abilityCode) body() bc.FuncID {
	switch {
	case c.Body == nil:
		return 0
	case c.Role == bc.RoleModify || c.Role == bc.RoleReplace:
		return c.part("replacement", false, nil, model.Void, []*model.Node{c.Prepare, c.Body}, c.replacement)
	}
	return c.part("effect", c.Item != nil, nil, model.Void, []*model.Node{c.Body}, func(f *function, _ bc.Addr) { f.statement(c.Body) })
}

// replacement runs for each row that it matches, or once for all of them.
func (c abilityCode) replacement(f *function, _ bc.Addr) {
	done, strike := f.newLabel(), int32(0)
	if c.Role == bc.RoleReplace {
		strike = 1
	}
	if c.Optional {
		f.branch(c.Prepare, false, done)
	}
	f.emit(bc.Accept, 0, 0, 0)
	if c.Together != nil {
		cursor := f.registers(1)
		f.locals[c.Together] = f.temp(objectSet)
		f.row, _ = f.bindRow(c.Bindings)
		f.clear(cursor, model.Int)
		f.emit(bc.RowSubjects, f.locals[c.Together], 0, 0)
		f.emitJump(bc.NextRow, f.row, cursor, bc.RowChosen, done)
		f.dateAll(c.Body, []*model.Local{c.Together})
		f.statement(c.Body)
	}
	f.eachStoredRow(c.Bindings, bc.NextRow, bc.RowChosen, func(row, cursor bc.Addr) {
		if c.Together == nil {
			f.statement(c.Body)
		}
		f.emitK(bc.StoreRow, row, cursor, 0, strike)
	})
	f.place(done)
}

func isNil(n *model.Node) bool { return n == nil }
