// Fuda checks, tests, plays and simulates card games written in the fuda language.
//
// Run "fuda help" for the commands, or see docs/commands.md.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/console"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
)

func main() {
	saveMemory()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	stdout, stderr = console.Safe(stdout, "standard output"), console.Safe(stderr, "standard error")
	err := dispatch(args, &command.Request{Stdin: stdin, Stdout: stdout, Stderr: stderr})
	status = command.Report(stderr, err)
	if lost := console.Failure(stdout); lost != nil && !errors.Is(err, lost) {
		return max(status, command.Report(stderr, lost))
	}
	return status
}

func dispatch(args []string, request *command.Request) error {
	if len(args) == 0 {
		fmt.Fprintln(request.Stderr, overview())
		return usage.Errorf("name a command")
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "--help", "-h":
		return help(request.Stdout, args)
	case completeCommand:
		return complete(request.Stdout, args)
	case "--version":
		name = "version"
	}
	sub, err := findSubcommand(name)
	if err != nil {
		return err
	}
	if err := sub.parse(args, request); errors.Is(err, pflag.ErrHelp) {
		return help(request.Stdout, []string{name})
	} else if err != nil {
		return err
	}
	return sub.run(request)
}
