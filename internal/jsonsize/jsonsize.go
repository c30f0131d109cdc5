// Package jsonsize measures a JSON text before it is decoded.
package jsonsize

// MaxParts bounds the keys and values of a save, a message or a result. Decoded, each takes up to a
// hundred times the bytes that it is written in.
const MaxParts = 2_000_000

// Parts counts the keys and values inside a JSON text, and its empty lists and objects once
// more, without decoding it.
func Parts(data []byte) (parts int) {
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case !inString && (c == ',' || c == ':' || c == '[' || c == '{'):
			parts++
		}
	}
	return parts
}
