package serve

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func FuzzMembers(f *testing.F) {
	for _, object := range []string{
		`{}`, `{ }`, `{"":0}`, `{"a":1,"a":2}`, `{"\u0069d" : "x\\" , "p":{"a":[1,{"b":"}"}],"c":","}}`,
		"{\"a\"\t:\r\n[ ] ,\"b\":\"\\\"\" }", `{"a":{},"b":null}`,
	} {
		f.Add([]byte(object))
	}
	f.Fuzz(func(t *testing.T, object []byte) {
		var want map[string]json.RawMessage
		if !startsWith(object, "{") || !utf8.Valid(object) || json.Unmarshal(object, &want) != nil {
			return
		}
		if diff := cmp.Diff(want, members(object)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", object, diff)
		}
	})
}
