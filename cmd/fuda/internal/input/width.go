package input

// MaxJSONParts bounds the keys and values of a message or a result. Decoded, each takes up to a
// hundred times the bytes that it is written in.
const MaxJSONParts = 2_000_000

// IsTooWide counts the marks that start a key or a value, without decoding anything.
func IsTooWide(message []byte) bool {
	parts, inString := 0, false
	for i := 0; i < len(message) && parts <= MaxJSONParts; i++ {
		switch message[i] {
		case '"':
			inString = !inString
		case '\\':
			i++
		case ',', ':', '[', '{':
			if !inString {
				parts++
			}
		}
	}
	return parts > MaxJSONParts
}
