package interp

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/fuda/fuda/dsl"
)

// input is a text that has been typed, and where it lies in a generated file.
type input struct {
	text, file string
	line       int
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// brackets also matches texts, quoted names and comments, so that those inside are passed over.
var brackets = regexp.MustCompile("\"(?:\\\\.|[^\"\\\\\n])*\"|`[^`\n]*`|//.*|[][(){}]")

// read refuses a text whose brackets would swallow the generated lines around it.
func read(text, what string) (input, error) {
	in := input{text: strings.TrimRight(lineEnds.Replace(strings.ToValidUTF8(text, "\ufffd")), " \t\n"), line: 1}
	if in.text == "" {
		return in, fmt.Errorf("this needs %s", what)
	}
	var open []int
	for _, match := range brackets.FindAllStringIndex(in.text, -1) {
		at := match[0]
		if closes := strings.IndexByte(")]}", in.text[at]); closes >= 0 {
			if len(open) == 0 || in.text[open[len(open)-1]] != "([{"[closes] {
				return in, in.mistake(at, "closes nothing")
			}
			open = open[:len(open)-1]
		} else if strings.IndexByte("([{", in.text[at]) >= 0 {
			open = append(open, at)
		}
	}
	if len(open) > 0 {
		return in, in.mistake(open[len(open)-1], "is never closed")
	}
	return in, nil
}

func (in input) mistake(at int, complaint string) error {
	before := strings.Split(in.text[:at], "\n")
	return &dsl.Error{Diagnostics: []dsl.Diagnostic{{
		File: inputFile, Line: len(before), Col: len([]rune(before[len(before)-1])) + 1, Severity: dsl.SeverityError, Code: "syntax",
		Message: fmt.Sprintf("this '%c' %s", in.text[at], complaint), Source: strings.Split(in.text, "\n")[len(before)-1],
	}}}
}

// locate moves an error's diagnostics from the generated file to the text as it was typed.
func (in input) locate(err error) error {
	failed, ok := err.(*dsl.Error)
	if !ok {
		return err
	}
	lines := strings.Split(in.text, "\n")
	for i := range failed.Diagnostics {
		d := &failed.Diagnostics[i]
		if d.File != in.file || d.Line < in.line {
			continue
		}
		if d.File, d.Line = inputFile, d.Line-in.line+1; d.Line > len(lines) {
			d.Line, d.Col = len(lines), len([]rune(lines[len(lines)-1]))+1
		}
		d.Source = lines[d.Line-1]
	}
	return failed
}
