// Package interp plays games that package dsl has compiled.
//
// A [Game] stops at decisions. Read its [Game.Decision], [Game.Choose] one of the options, and
// repeat until it is over. Seats count from 0, though people see p1, p2. The same program, [Setup]
// and choices give the same game on every machine. A call that fails leaves the game as it was.
//
//   - To show a game: [Game.View], [Game.Log], [Game.Why], [Game.WhyStat] and [Game.WhyNot].
//     A [CardID] ties a card in a view to the options and log lines about it.
//   - To keep it or go back: [Game.Clone], [Game.Undo], [Game.Rewind], [Game.Save], [Load] and [Game.Reload].
//   - To give up, or to stop a slow call: [Game.Concede] and [Game.SetContext].
//   - To search it: [Game.Sample] and [Bot].
//   - To play very many games, without words: [Playout].
//   - To experiment: [Game.Do], [Game.Add], [Game.Fix], [Game.Eval] and [Game.Record].
//
// # Secrets
//
// A call that takes a [Viewer] or a seat tells only what that one may know, and a [Decision] is
// for its own seat alone. The [Judge], Save, Record, Eval and a [DivergedError] reveal everything.
// The error of a rule that fails quotes its source, which can be a hidden card's.
//
// # Concurrency
//
// A Game or a Bot is for one goroutine at a time, even in calls that only read, Clone included.
// Different games can run at once, also if they share a program or one is a clone of the other.
package interp
