package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/sim"
)

const markup = `</title><img src=x onerror="document.title='ran'">`

// awkwardNames are in order of power.
var awkwardNames = []string{"=1+1", "<script>document.title='ran'</script>", "竜, \"王\"", "＠SUM(A1)", markup, "1/2", " -2+3", "Wolf"}

// awkward is a batch in which every name is trying to be something else. The higher card wins.
func awkward(t testing.TB, options sim.Options) Document {
	var cards, quoted []string
	for power, name := range awkwardNames {
		quoted = append(quoted, bytecode.Quote(name))
		cards = append(cards, fmt.Sprintf("card %s: beast { power %d }", quoted[power], power))
	}
	source := fmt.Sprintf(`game %s
players 2
kind beast { power: int }
zone pile per player, hidden, ordered
zone hand per player, private
%s
deck ~<b>one</b>~ { pile: %[3]s }
deck ~=two~ { pile: %[3]s }
decks ~<b>one</b>~, ~=two~
menu road
action step at road { }
phase game {
  for p in players {
    shuffle p.pile
    move top(p.pile) to p.hand
    p.score = sum(beast in p.hand, it.power)
    for i in 1..p.score { ask p for road }
  }
  first(seats).score += 0 / random(0..50) // <img src=y>
}
measure ~<b>three</b>~ = first(seats).score`, bytecode.Quote(markup), strings.Join(cards, "\n"), strings.Join(quoted, ", "))
	program, err := dsl.Parse(dsl.File{Name: "awkward.fuda", Text: strings.ReplaceAll(source, "~", "`")}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	options.Compare = &sim.Change{Program: program, Decks: []string{"=two"}}
	result, err := sim.Run(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	return Document{Result: result, REPL: markup, Change: &Change{markup, markup}}
}

func jsonOf(t testing.TB, d Document) []byte {
	data, err := d.JSON()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestNamesStayTextInTheCSV(t *testing.T) {
	data, err := awkward(t, sim.Options{Games: 3000}).CSV()
	if err != nil {
		t.Fatal(err)
	}
	text, marked := strings.CutPrefix(string(data), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("%v, in %q", err, data)
	}
	var got []string
	for _, row := range rows[1:] {
		if row[3] == "'=two" && row[14] == "false" {
			got = append(got, row[1])
		}
	}
	want := []string{"Wolf", "' -2+3", "'1/2", markup, "'＠SUM(A1)", "竜, \"王\"", awkwardNames[1], "'=1+1"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the second deck's cards, strongest first (-want +got):\n%s", diff)
	}
}

func TestReadTakesWhatShellsAndToolsWrite(t *testing.T) {
	for _, shard := range []sim.Shard{{}, {Index: 1, Count: 2}} {
		data := jsonOf(t, awkward(t, sim.Options{Games: 40, Shard: shard}))
		windows := bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
		var fields map[string]json.RawMessage
		if err := json.Unmarshal(data, &fields); err != nil {
			t.Fatal(err)
		}
		resorted, _ := json.Marshal(fields)
		marked := slices.Concat([]byte("\ufeff"), windows)
		for name, saved := range map[string][]byte{"UTF-16": wide, "sorted, on one line": resorted, "joined, each with a mark": slices.Concat(marked, marked)} {
			documents, err := Read(saved)
			if err != nil {
				t.Errorf("%s: %v", name, err)
			} else if diff := cmp.Diff(string(data), string(jsonOf(t, documents[len(documents)-1]))); diff != "" {
				t.Errorf("%s (-written +read):\n%s", name, diff)
			}
		}
	}
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	good := string(jsonOf(t, awkward(t, sim.Options{Games: 4})))
	for want, data := range map[string]string{
		"is empty":           " \n",
		"is cut off":         good + good[:len(good)/2],
		"is not text":        "\x00\x01\x02\xff\x00\x00",
		"is not a result":    `{"format": "fuda-save", "version": 1}`,
		"from a newer fuda":  strings.Replace(good, `"version": 2`, `"version": 3`, 1),
		"checksum":           strings.Replace(good, `"seed": "0"`, `"seed": "1"`, 1),
		"is damaged":         strings.Replace(good, `"games": 4`, `"games": "4"`, 1),
		"not JSON at line 3": strings.Replace(good, `"settings"`, `settings`, 1),
		fmt.Sprintf("not JSON at line %d ", strings.Count(good, "\n")+1): good + "fuda: interrupted\n",
	} {
		if _, err := Read([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestLengthChartKeepsEveryGame(t *testing.T) {
	// One game of each length from 16 to 31, then two in each bin of two.
	var bins []sim.Bin
	for length := 16; length < 40; length += 1 + length/32 {
		bins = append(bins, sim.Bin{From: length, To: length + length/32, Games: 1 + length/32})
	}
	want := []sim.Bin{{From: 16, To: 23, Games: 8}, {From: 24, To: 31, Games: 8}, {From: 32, To: 39, Games: 8}}
	if diff := cmp.Diff(want, widened(bins, 8)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	length := sim.Length{Shortest: 16, Longest: 39, Histogram: bins}
	if got := []int{percentile(length, 24, 0), percentile(length, 24, 0.5), percentile(length, 24, 1)}; !slices.Equal(got, []int{16, 28, 39}) {
		t.Errorf("the least, middle and greatest of 16 to 39 are not %v", got)
	}
}

// FuzzMerge goes on past the checksum, which anyone can work out.
func FuzzMerge(f *testing.F) {
	shard := func(index, count int) []byte {
		var compact bytes.Buffer
		if err := json.Compact(&compact, jsonOf(f, awkward(f, sim.Options{Games: 4, SwapSeats: true, Shard: sim.Shard{Index: index, Count: count}}))); err != nil {
			f.Fatal(err)
		}
		return compact.Bytes()
	}
	f.Add(shard(0, 0))
	f.Add(slices.Concat(shard(2, 2), shard(1, 2)))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if documents, err := Read(data); (err == nil) == (documents == nil) {
			t.Fatalf("Read gives %d documents and the error %v", len(documents), err)
		}
		var shards []sim.Result
		for decoder, d := json.NewDecoder(bytes.NewReader(data)), (Document{}); decoder.Decode(&d) == nil; d = (Document{}) {
			shards = append(shards, d.Result)
		}
		merged, err := sim.Merge(shards...)
		if err != nil {
			return
		}
		total := Document{Result: merged}
		if merged.Comparison != nil {
			total.Change = &Change{}
		}
		if _, err := total.HTML(); err != nil || total.Text()+total.FailuresText() == "" {
			t.Fatal(err)
		}
		if _, err := Read(jsonOf(t, total)); err != nil {
			t.Fatalf("the merged result %v", err)
		}
	})
}
