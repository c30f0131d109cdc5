package interp

// maxJSONParts bounds the keys and values of a save. Decoded, each takes up to a
// hundred times the bytes that it is written in.
const maxJSONParts = 2_000_000

// jsonParts counts the keys and values inside a JSON text, and its empty lists and objects once
// more, without decoding it.
func jsonParts(data []byte) (parts int) {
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
