package server

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

const maxMessageMB = 64

var (
	errLongMessage = fmt.Errorf("a message to the language server has at most %d MB", maxMessageMB)
	errNoHeader    = errors.New("a message to the language server must start with a Content-Length header; " + forEditors)
)

// connection carries messages, each a header and then JSON. jsonrpc2.Conn would not do: it hangs
// up at bad JSON, reads header names in one case only, and changes a negative id.
type connection struct {
	limit io.LimitedReader // on one message
	in    *textproto.Reader

	writing sync.Mutex
	out     io.Writer
}

func newConnection(in io.Reader, out io.Writer) *connection {
	c := &connection{limit: io.LimitedReader{R: in}, out: out}
	c.in = textproto.NewReader(bufio.NewReader(&c.limit))
	return c
}

// read gives the next message's content, or io.EOF. After any error, the start of the next is unknown.
func (c *connection) read() ([]byte, error) {
	c.limit.N = maxMessageMB << 20
	header, err := c.in.ReadMIMEHeader()
	_, malformed := errors.AsType[textproto.ProtocolError](err)
	size, noSize := strconv.ParseUint(header.Get("Content-Length"), 10, 64)
	switch {
	case c.limit.N == 0 || size > maxMessageMB<<20:
		return nil, errLongMessage
	case err != nil && !malformed:
		return nil, err
	case malformed || noSize != nil:
		return nil, errNoHeader
	}
	c.limit.N = maxMessageMB << 20
	content := make([]byte, size)
	_, err = io.ReadFull(c.in.R, content)
	return content, err
}

// message is a request, a notification, which has no ID, or a response, which has no method.
type message struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *jsonrpc2.Error `json:"error,omitempty"`
}

var null = json.RawMessage("null")

// parse gives a message that it refuses the ID under which to say so.
func parse(content []byte) (m message, refusal *jsonrpc2.Error) {
	err := json.Unmarshal(content, &m)
	if _, bad := errors.AsType[*json.SyntaxError](err); bad {
		return message{ID: null}, &jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "this is not JSON: " + err.Error()}
	}
	if string(m.ID) == "null" { // as some editors mark a notification
		m.ID = nil
	}
	const shape = "a message is an object with a method, and any id is a number or a string"
	invalid := &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: shape}
	switch {
	case m.Method == "" && (m.Result != nil || m.Error != nil):
		return m, nil
	case m.ID != nil && !isID(m.ID), m.ID == nil && (err != nil || m.Method == ""):
		return message{ID: null}, invalid
	case err != nil || m.Method == "":
		return m, invalid
	}
	return m, nil
}

func isID(id json.RawMessage) bool {
	return id[0] == '"' || id[0] == '-' || id[0] >= '0' && id[0] <= '9'
}

func (c *connection) write(m message) error {
	m.Version = "2.0"
	content, err := json.Marshal(m)
	if err != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	if _, err := fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(content), content); err != nil {
		return fmt.Errorf("cannot write to the editor: %w", err)
	}
	return nil
}

func (c *connection) notify(method string, params any) error {
	raw, err := json.Marshal(params)
	if err != nil {
		return err
	}
	return c.write(message{Method: method, Params: raw})
}

func (c *connection) reply(id json.RawMessage, result any, refusal *jsonrpc2.Error) error {
	if refusal != nil {
		return c.write(message{ID: id, Error: refusal})
	}
	raw, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return c.write(message{ID: id, Result: raw})
}
