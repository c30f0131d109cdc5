package command

import (
	"encoding/json"
	"fmt"
	"io"
)

// writeResult prints a result as JSON if that was asked for, and else its text.
func writeResult[T any](r *Request, result T, text string) error {
	if r.JSON {
		return writeJSON(r.Stdout, result)
	}
	_, err := io.WriteString(r.Stdout, text)
	return err
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// orEmpty keeps null out of the JSON.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }

func counted[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
