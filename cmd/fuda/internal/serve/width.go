package serve

// maxParts bounds the keys and values of a message. Decoded, each takes up to a hundred times the
// bytes that it is written in.
const maxParts = 2_000_000

// isTooWide counts the marks that start a key or a value, without decoding anything.
func isTooWide(message []byte) bool {
	parts, inString := 0, false
	for i := 0; i < len(message) && parts <= maxParts; i++ {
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
	return parts > maxParts
}
