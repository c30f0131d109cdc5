package load

import (
	"fmt"
	"os"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp"
)

// maxBotMB is more than the largest bot in training takes.
const maxBotMB = 48

// BotFile reads what 'fuda train' has written.
func BotFile(path string) ([]byte, error) {
	if _, err := os.Stat(path); isMissing(err) {
		return nil, usage.Errorf("there is no bot's file '%s'; 'fuda train' writes one", path)
	}
	data, err := readAtMost(path, maxBotMB)
	if err != nil {
		return nil, err
	}
	text, _ := source.Decode(data) // what is not text is no bot either
	return []byte(text), nil
}

// Bot reads a trained bot.
func Bot(path string) (*interp.Bot, error) {
	data, err := BotFile(path)
	if err != nil {
		return nil, err
	}
	bot, err := interp.ReadBot(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return bot, nil
}
