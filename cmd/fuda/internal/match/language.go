package match

import (
	"cmp"

	"github.com/fuda/fuda/interp"
)

// Each of these holds for the game, and for those that are opened later.

// SetLanguage picks the language of cards' names, for the viewers who have no language of their own.
func (m *Match) SetLanguage(language string) {
	m.language = language
	m.game.SetLanguage(language)
}

// SetViewerLanguage picks the language of all that one viewer reads. The error is interp's.
func (m *Match) SetViewerLanguage(viewer interp.Viewer, language string) error {
	if err := m.game.SetViewerLanguage(viewer, cmp.Or(language, m.everyones)); err != nil {
		return err
	}
	// An early question is known again by its words, so it is asked anew.
	if seat := int(viewer); language != m.viewers[viewer] && seat >= 0 && seat < len(m.seats) {
		if s := &m.seats[seat]; s.shown != nil || len(s.early) > 0 {
			s.forget()
		}
	}
	m.viewers[viewer] = language
	return nil
}

// SetEveryonesLanguage is SetViewerLanguage for all who have not chosen one.
func (m *Match) SetEveryonesLanguage(language string) error {
	if err := m.game.SetViewerLanguage(interp.Judge, language); err != nil {
		return err
	}
	m.everyones = language
	m.restoreLanguages()
	return nil
}

func (m *Match) restoreLanguages() {
	for viewer := interp.Judge; int(viewer) < m.game.Players(); viewer++ {
		if m.game.SetViewerLanguage(viewer, cmp.Or(m.viewers[viewer], m.everyones)) != nil {
			_ = m.game.SetViewerLanguage(viewer, "") // this game lacks the language; "" never fails
		}
	}
}
