package serve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	kuhn   = `"ruleset":"examples/kuhn","seed":1`
	pocket = `"ruleset":"testdata/pocket.fuda","seed":1`
)

type client struct {
	testing.TB
	server *server
}

func newClient(t testing.TB) client { return client{t, newServer(Options{})} }

type reply struct {
	ID     json.RawMessage
	Result json.RawMessage
	Error  *refusal
}

func (c client) check(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c client) send(lines string) string {
	var out bytes.Buffer
	c.check(c.server.run(strings.NewReader(lines), &out))
	return out.String()
}

func requestLine(method, params string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":{` + params + "}}\n"
}

// try takes the members of the parameters, as a format.
func (c client) try(method, params string, args ...any) reply {
	c.Helper()
	return decode[reply](c, c.send(requestLine(method, fmt.Sprintf(params, args...))))
}

func (c client) call(method, params string, args ...any) string {
	c.Helper()
	answer := c.try(method, params, args...)
	if answer.Error != nil {
		c.Fatalf("%s: %v", method, answer.Error)
	}
	return string(answer.Result)
}

func (c client) open(method, params string, args ...any) int64 {
	c.Helper()
	return decode[opened](c, c.call(method, params, args...)).Game
}

func (c client) save(game int64) json.RawMessage {
	c.Helper()
	return decode[saved](c, c.call("save", `"game":%d`, game)).Save
}

func decode[T any](c client, text string) (value T) {
	c.Helper()
	c.check(json.Unmarshal([]byte(text), &value))
	return value
}

func quoted(text string) []byte {
	data, _ := json.Marshal(text)
	return data
}

func same[T any](t testing.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}
