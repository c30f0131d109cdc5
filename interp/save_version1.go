package interp

import "encoding/json"

// decodeVersion1 reads a save of version 1. It differs in naming answers by their words, and has no
// revision, logs or digests. Replaying it is the migration, since that names each answer afresh.
func (s *save) decodeVersion1(data []byte) error {
	var old struct {
		saveSetup
		Steps []struct {
			Seat                 int
			Option, Do, Add, Fix string
			Chance               []string
			Rolls                []roll
		}
		Sources json.RawMessage
	}
	if err := json.Unmarshal(data, &old); err != nil {
		return err
	}
	s.saveSetup, s.Sources = old.saveSetup, old.Sources
	worded := func(words string) answer { return answer{words: words} }
	for _, o := range old.Steps {
		s.Steps = append(s.Steps, savedStep{step: step{
			Seat: o.Seat, Option: worded(o.Option), Do: o.Do, Add: o.Add, Fix: o.Fix,
			Chance: mapped(o.Chance, worded), Rolls: o.Rolls,
		}})
	}
	return nil
}
