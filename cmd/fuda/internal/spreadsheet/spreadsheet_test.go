package spreadsheet

import (
	"strings"
	"testing"
)

func TestOnlyWhatASpreadsheetRetypesIsMarked(t *testing.T) {
	const retyped = "1 May|May 1|MARCH1|Sept-2|1st May|3. März|5 de mayo|Mon, 3 Jun 2024|" +
		"TRUE|false|Wahr|ＴＲＵＥ|3 PM|4p|12:30 am|2024-01-02T10:00Z|1E5|007|50%|(5)|$5|" +
		"5 EUR|5月1日|令和5年5月1日|R5.1.1|3時|#N/A|'Tis|=A1|+1 Sword|@a"
	const text = "May|March of the Dead|Agent 47|2 of Hearts|True Strike|P3|A1|R2-D2|" +
		"Mayor 2|Level 1|月|3匹の子豚|Infinity|"
	for name := range strings.SplitSeq(retyped, "|") {
		if got := Inert(name); got != "'"+name {
			t.Errorf("%q is written as %q", name, got)
		}
	}
	for name := range strings.SplitSeq(text, "|") {
		if got := Inert(name); got != name {
			t.Errorf("%q is written as %q", name, got)
		}
	}
}
