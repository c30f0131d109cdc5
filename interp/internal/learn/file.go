package learn

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// FormatVersion is that of a bot's file.
const FormatVersion = 1

const format = "fuda bot"

// File is a trained bot as it is stored: JSON, whose long rows of numbers are little-endian bytes in base 64.
type File struct {
	*Learner
	// Settings names how it is trained. Games counts those played so far, of the Planned.
	Settings       string
	Games, Planned int
	Checksum       string
}

type stored struct {
	Format   string             `json:"format"`
	Version  int                `json:"version"`
	Title    string             `json:"title"`
	Sources  string             `json:"sources"`
	Settings string             `json:"settings"`
	Games    int                `json:"games"`
	Planned  int                `json:"planned"`
	Features []string           `json:"features"`
	Units    map[string]float32 `json:"units"`
	Keys     []byte             `json:"keys"`
	// Numbers has the features' means and scales, and the weights. Until training is over, the learner's follow.
	Numbers  []byte `json:"numbers"`
	Checksum string `json:"checksum"`
}

func (s stored) checksum() string {
	s.Checksum = ""
	data, _ := json.Marshal(s) // it has nothing that JSON cannot hold
	return fmt.Sprintf("sha256:%x", sha256.Sum256(data))
}

// parts lists the rows of numbers in their order, with their lengths.
func (f *File) parts(scaling *[]float32) (parts []*[]float32, lengths []int) {
	l, weights := f.Learner, len(f.Keys)*f.Width()
	parts, lengths = []*[]float32{scaling, &l.Weights}, []int{2 * len(l.Features), weights}
	if f.Games < f.Planned {
		parts = append(parts, &l.PolicyMeans, &l.PolicySquares, &l.Critic, &l.CriticMeans, &l.CriticSquares, &l.Steps)
		lengths = append(lengths, weights, weights, l.CriticSize(), l.CriticSize(), l.CriticSize(), len(l.Keys)+1)
	}
	return parts, lengths
}

// Encode writes the file.
func (f *File) Encode() ([]byte, error) {
	s := stored{
		Format: format, Version: FormatVersion, Title: f.Title, Sources: f.Sources, Settings: f.Settings,
		Games: f.Games, Planned: f.Planned, Features: []string{}, Units: f.Units, Keys: []byte{}, Numbers: []byte{},
	}
	var scaling []float32
	for _, feature := range f.Features {
		s.Features, scaling = append(s.Features, feature.Name), append(scaling, feature.Mean, feature.Scale)
	}
	s.Keys, _ = binary.Append(s.Keys, binary.LittleEndian, f.Keys) // numbers of a fixed size
	parts, _ := f.parts(&scaling)
	for _, part := range parts {
		s.Numbers, _ = binary.Append(s.Numbers, binary.LittleEndian, *part)
	}
	s.Checksum = s.checksum()
	data, err := json.MarshalIndent(s, "", " ")
	return append(data, '\n'), err
}

var errDamaged = errors.New("this bot's file is damaged or has been edited; train it again")

// Decode reads a file.
func Decode(data []byte) (*File, error) {
	var s stored
	err := json.Unmarshal(data, &s)
	switch {
	case s.Format != format && !(err != nil && bytes.Contains(data[:min(len(data), 64)], []byte(format))):
		return nil, errors.New("this is not a bot that 'fuda train' wrote")
	case s.Version > FormatVersion:
		const message = "this bot is from a newer fuda: it has format version %d, and this one reads version %d; update fuda"
		return nil, fmt.Errorf(message, s.Version, FormatVersion)
	case err != nil || s.Checksum != s.checksum() || s.Games < 0 || len(s.Features) > MaxFeatures || len(s.Keys) > 8*MaxKeys:
		return nil, errDamaged
	}
	policy := &Policy{Title: s.Title, Sources: s.Sources, Units: s.Units}
	policy.Features, policy.Keys = make([]Feature, len(s.Features)), make([]uint64, len(s.Keys)/8)
	f := &File{&Learner{Policy: policy}, s.Settings, s.Games, s.Planned, s.Checksum}
	var scaling []float32
	_, err = binary.Decode(s.Keys, binary.LittleEndian, policy.Keys)
	parts, lengths := f.parts(&scaling)
	for i, part := range parts {
		if err != nil || 4*lengths[i] > len(s.Numbers) {
			return nil, errDamaged
		}
		*part = make([]float32, lengths[i])
		_, err = binary.Decode(s.Numbers, binary.LittleEndian, *part)
		s.Numbers = s.Numbers[4*lengths[i]:]
		if slices.ContainsFunc(*part, func(n float32) bool { return !(math.Abs(float64(n)) < 1e30) }) {
			return nil, errDamaged
		}
	}
	for i, name := range s.Features {
		policy.Features[i] = Feature{name, scaling[2*i], scaling[2*i+1]}
	}
	policy.Index()
	if len(s.Numbers) > 0 || len(slices.Compact(slices.Sorted(slices.Values(s.Features)))) < len(s.Features) {
		return nil, errDamaged
	}
	return f, nil
}
