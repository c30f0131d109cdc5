// Package dsl reads, checks and compiles games written in fuda. Package interp plays the result.
//
// [ReadDir] reads a game's files from an [io/fs.FS], [Parse] makes a [Ruleset] of them, and
// [Ruleset.Compile] a [Program]. [Ruleset.Lint], [Format] and [Ruleset.Markdown] serve an author.
// [Program.Bundle] and [OpenBundle] carry a game as one file.
//
// # Errors
//
// This package declares the error types of the whole module; find them with [errors.As]. An [Error]
// has a file, a line and a column for each mistake in the sources, found when they are compiled
// or when they are run. [SettingError], [DeckError], [LimitError] and [OpenError] are about what
// the caller has passed in. The words of a message can change in any release.
//
// # Concurrency
//
// A Ruleset and a Program never change, and any number of goroutines can use them at once.
package dsl
