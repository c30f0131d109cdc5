package view

import (
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Settings gives the values of a game's parameters, on which its texts can depend.
func Settings(m *vm.Machine) bytecode.Settings {
	settings := bytecode.Settings{}
	for _, param := range m.Program.Params {
		settings[param.Name] = m.Capture(param.Operand.Type, m.Words(param.Operand)).Members
	}
	return settings
}

// Prose words a game's cards and rules in a language.
func Prose(m *vm.Machine, language *bytecode.Language) bytecode.Texts {
	if language == nil {
		return m.Program.Prose(bytecode.English, Settings(m))
	}
	return m.Program.Prose(language.Code, Settings(m))
}

// text is what a card says. current is its stat `text`, which an effect may have changed.
func (v *viewing) text(ref int64, definition int, current string) string {
	if v.style.texts == nil {
		v.style.texts = Prose(v.m, v.Language)
	}
	for _, stat := range v.style.blank {
		if v.words(ref, stat.Stat)[0] != 0 {
			return "" // it has lost its abilities
		}
	}
	known, ok := v.style.cardTexts[definition]
	if !ok || known.written != current {
		known = cardText{current, v.style.texts.Card(definition, current)}
		v.style.cardTexts[definition] = known
	}
	return known.text
}
