package codegen

// Unimproved runs compile with the optimiser turned off.
func Unimproved(compile func()) {
	usual := worthImproving
	defer func() { worthImproving = usual }()
	worthImproving = func(*function) bool { return false }
	compile()
}
