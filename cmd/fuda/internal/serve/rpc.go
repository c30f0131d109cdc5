package serve

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/internal/jsonsize"
)

// The envelope is read here, not by sourcegraph/jsonrpc2, which closes the connection on a malformed
// line, has no batches, and takes neither negative nor fractional ids.

func (s *server) answerLine(w *bufio.Writer, line []byte) {
	// Writers on Windows start with a byte order mark, and end lines with CR LF.
	line = bytes.Trim(bytes.TrimPrefix(line, []byte("\ufeff")), " \t\r")
	switch {
	case len(line) == 0:
	case !utf8.Valid(line):
		writeLine(w, failure(nil, refuse(codeParse, "this line is not UTF-8")))
	case jsonsize.Parts(line) > jsonsize.MaxParts:
		writeLine(w, failure(nil, refuse(codeLimit, "this message has more than the limit of %d keys and values", jsonsize.MaxParts)))
	case line[0] == '[':
		s.answerBatch(w, line)
	default:
		writeLine(w, s.answer(line))
	}
}

// answerBatch writes each response as it comes: together they can be far larger than the calls.
func (s *server) answerBatch(w *bufio.Writer, line []byte) {
	calls, err := splitList(line, maxBatch, "calls in a batch")
	if err == nil && len(calls) == 0 {
		err = refuse(codeRequest, "a batch needs at least one call")
	}
	if err != nil {
		writeLine(w, failure(nil, err))
		return
	}
	separator := byte('[')
	for _, call := range calls {
		if response := s.answer(call); response != nil {
			w.WriteByte(separator)
			w.Write(response)
			separator = ','
		}
	}
	if separator != '[' {
		writeLine(w, []byte("]"))
	}
}

// splitList stops at its limit, since millions of tiny items would take many times their text's memory.
func splitList(list []byte, most int, what string) (items []json.RawMessage, err error) {
	if err := json.Unmarshal(list, new(json.RawMessage)); err != nil {
		return nil, notJSON(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(list))
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		if len(items) == most {
			return nil, refuse(codeLimit, "this is more than the limit of %d %s", most, what)
		}
		items = append(items, nil)
		err = decoder.Decode(&items[len(items)-1])
	}
	return items, err
}

func notJSON(err error) error {
	at := int64(0)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = syntax.Offset
	}
	return refuse(codeParse, "this line is not JSON: %v, at byte %d; a message must be whole on one line", err, at)
}

type request struct {
	id     json.RawMessage // as it was written, or nil in a notification
	method string
	params json.RawMessage
}

// answer returns nil for a notification.
func (s *server) answer(message []byte) []byte {
	call, err := readRequest(message)
	if err != nil {
		return failure(call.id, err)
	}
	result, err := s.call(call.method, call.params)
	switch {
	case call.id == nil:
		return nil
	case err != nil:
		return failure(call.id, err)
	}
	return response(call.id, "result", result)
}

// readRequest goes through a map, because a struct would take "ID" for "id".
func readRequest(message []byte) (call request, err error) {
	if !json.Valid(message) {
		return call, notJSON(json.Unmarshal(message, new(json.RawMessage)))
	} else if !startsWith(message, "{") {
		return call, refuse(codeRequest, `a request is an object such as {"jsonrpc": "2.0", "id": 1, "method": "new", "params": {...}}`)
	}
	members := members(message)
	if startsWith(members["id"], "{[tf") {
		return call, refuse(codeRequest, "'id' must be a string, a number or null")
	}
	call.id, call.params = members["id"], members["params"]
	switch {
	case !startsWith(members["jsonrpc"], `"`) || unquote(members["jsonrpc"]) != "2.0":
		return call, refuse(codeRequest, `a request needs "jsonrpc": "2.0"`)
	case !startsWith(members["method"], `"`):
		return call, refuse(codeRequest, "a request needs a 'method', as a string")
	case call.params != nil && !startsWith(call.params, "{[n"):
		return call, refuse(codeRequest, "'params' must be an object")
	}
	call.method = unquote(members["method"])
	return call, nil
}

// startsWith tells the type of a valid JSON value by its first character.
func startsWith(value json.RawMessage, characters string) bool {
	return len(value) > 0 && strings.IndexByte(characters, value[0]) >= 0
}

func failure(id json.RawMessage, err error) []byte {
	body, _ := encode(asRefusal(err)) // texts and numbers always encode
	return response(id, "error", body)
}

func response(id json.RawMessage, member string, body []byte) []byte {
	if id == nil {
		id = json.RawMessage("null")
	}
	return slices.Concat([]byte(`{"jsonrpc":"2.0","id":`), id, []byte(`,"`), []byte(member), []byte(`":`), body, []byte("}"))
}

func encode[T any](value T) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(data.Bytes(), []byte("\n")), err
}
