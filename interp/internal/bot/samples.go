package bot

import (
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
)

// maxCourses is how many ways of making the other seats' secret choices a search considers.
const maxCourses = 8

// samples is a search's only way to the true game.
type samples struct {
	secrets  secrets
	cramp    *vm.Cramp // the search's
	seed     uint64
	courses  int
	samplers [maxCourses]sample.Sampler
	prepared [maxCourses]bool
}

func (s *samples) begin(m *vm.Machine, trail *Trail, seed uint64, cramp *vm.Cramp) {
	s.cramp, s.secrets.cramp = cramp, cramp
	s.seed, s.courses, s.prepared = seed, 1, [maxCourses]bool{}
	if s.secrets.find(m, trail) {
		s.courses = maxCourses
	}
}

// deal makes the sample of that number, unless a rule fails.
func (s *samples) deal(into *vm.Machine, sample int) (sound bool) {
	course := sample % s.courses
	if !s.prepared[course] {
		random := stream(s.seed, course, orderStream)
		if !s.cramp.Sound(s.samplers[course].Prepare(s.secrets.course(&random), s.secrets.player)) {
			return false
		}
		s.prepared[course] = true
	}
	random := stream(s.seed, sample, dealStream)
	return s.cramp.Sound(s.samplers[course].Deal(into, random.Uint64()))
}
