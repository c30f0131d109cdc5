package serve

import "strconv"

// writer builds JSON. Its methods with a name write a member of an object, unless the value says nothing.
type writer struct{ json []byte }

func (w *writer) open()  { w.json = append(w.json, '{') }
func (w *writer) close() { w.json = append(w.json, '}') }

func (w *writer) name(name string) {
	if w.json[len(w.json)-1] != '{' {
		w.json = append(w.json, ',')
	}
	w.json = append(append(append(w.json, '"'), name...), '"', ':')
}

func (w *writer) quote(text string) {
	if isPlain(text) {
		w.json = append(append(append(w.json, '"'), text...), '"')
		return
	}
	quoted, _ := encode(text) // a text always encodes
	w.json = append(w.json, quoted...)
}

// isPlain reports whether a text is ASCII that needs no escapes.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}

func (w *writer) number(n int) { w.json = strconv.AppendInt(w.json, int64(n), 10) }

func (w *writer) text(name, text string) {
	if text != "" {
		w.name(name)
		w.quote(text)
	}
}

func (w *writer) flag(name string, set bool) {
	if set {
		w.name(name)
		w.json = append(w.json, "true"...)
	}
}

func (w *writer) count(name string, n int) {
	if n != 0 {
		w.name(name)
		w.number(n)
	}
}

func (w *writer) seat(name string, seat int) {
	if seat >= 0 {
		w.name(name)
		w.number(seat)
	}
}

func list[T any](w *writer, name string, items []T, write func(T)) {
	w.name(name)
	w.json = append(w.json, '[')
	for i, item := range items {
		if i > 0 {
			w.json = append(w.json, ',')
		}
		write(item)
	}
	w.json = append(w.json, ']')
}

func listIfAny[T any](w *writer, name string, items []T, write func(T)) {
	if len(items) > 0 {
		list(w, name, items, write)
	}
}
