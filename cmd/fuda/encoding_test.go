package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func TestTablesAreReadInSpreadsheetEncodings(t *testing.T) {
	for name, code := range map[string]encoding.Encoding{
		"Shift-JIS": japanese.ShiftJIS,
		"UTF-16":    unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	} {
		t.Run(name, func(t *testing.T) {
			table, err := code.NewEncoder().String("My cards\r\nName;Kind;Power\r\n表の蟻;unit;7\r\n")
			if err != nil {
				t.Fatal(err)
			}
			game := t.TempDir()
			for file, text := range map[string]string{"cards.csv": table, "game.fuda": gameOfUnits} {
				if err := os.WriteFile(filepath.Join(game, file), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			for _, args := range [][]string{{game}, {filepath.Join(game, "game.fuda"), "--with", filepath.Join(game, "cards.csv")}} {
				args = append([]string{"doc"}, args...)
				if name == "Shift-JIS" {
					wantParts(t, refusal(t, args...), "cards.csv:3:1", "save the file as UTF-8", "--encoding")
				}
				if page := fuda(t, "", append(args, "--encoding", "sjis")...); !strings.Contains(page, "| 表の蟻 | 7 |") {
					t.Errorf("fuda %v lacks the card:\n%s", args, page)
				}
			}
		})
	}
}

const gameOfUnits = `fuda 1
game "Units"
players 2
kind unit { power: int }
phase game { }
`
