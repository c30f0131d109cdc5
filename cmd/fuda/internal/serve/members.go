package serve

import (
	"bytes"
	"encoding/json"
	"strings"
)

// members splits a valid JSON object into its members. Decoding each request into maps would cost more than its move.
func members(object []byte) map[string]json.RawMessage {
	found := make(map[string]json.RawMessage)
	var name string
	depth, start := 0, 0 // start is that of the value under way, or 0 between values
	for i := 0; i < len(object); i++ {
		switch c := object[i]; {
		case c == '"':
			open := i
			for i++; object[i] != '"'; i++ {
				if object[i] == '\\' {
					i++
				}
			}
			if start == 0 {
				name = unquote(object[open : i+1])
			}
		case depth == 1 && c == ':':
			start = i + 1
		case depth == 1 && (c == ',' || c == '}') && start != 0:
			found[name], start = bytes.TrimSpace(object[start:i]), 0
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return found
}

// unquote reads a valid JSON string.
func unquote(quoted []byte) string {
	text := string(quoted[1 : len(quoted)-1])
	if strings.Contains(text, `\`) {
		var decoded string
		_ = json.Unmarshal(quoted, &decoded) // it is valid
		return decoded
	}
	return text
}
