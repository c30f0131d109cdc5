package workspace

import (
	"cmp"
	"testing"
)

func TestURIsAreReadAndWrittenAsVSCodeDoes(t *testing.T) {
	windows, linux, ubuntu := system{windows: true}, system{}, system{distribution: "Ubuntu"}
	for _, test := range []struct {
		on              system
		uri, path, back string // back is "" if it is the URI
	}{
		{windows, "file:///c%3A/My%20Games/a%2Bb.fuda", "C:/My Games/a+b.fuda", ""},
		{windows, "file:///C:/a.fuda", "C:/a.fuda", "file:///c%3A/a.fuda"},
		{windows, "file://localhost/C:/a.fuda", "C:/a.fuda", "file:///c%3A/a.fuda"},
		{windows, "file://server/share/a.fuda", "//server/share/a.fuda", ""},
		{windows, "file:////SERVER/share/a.fuda", "//server/share/a.fuda", "file://server/share/a.fuda"},
		{windows, "file://localhost/c%24/a.fuda", "//localhost/c$/a.fuda", ""},
		{windows, "file://wsl%24/Ubuntu/home/a.fuda", "//wsl$/Ubuntu/home/a.fuda", ""},
		{windows, "file://wsl.localhost/Ubuntu/home/a.fuda", "//wsl.localhost/Ubuntu/home/a.fuda", ""},
		{linux, "file:///home/%E6%9C%AD%23.fuda", "/home/札#.fuda", ""},
		{linux, "FILE:/home/100%.fuda", "/home/100%.fuda", "file:///home/100%25.fuda"},
		{linux, "file://localhost/home/a.fuda", "/home/a.fuda", "file:///home/a.fuda"},
		{linux, "file://server/share/a.fuda", "/server/share/a.fuda", ""},
		{ubuntu, "file://wsl%24/Ubuntu/home/a.fuda", "/home/a.fuda", ""},
		{ubuntu, "file://wsl.localhost/ubuntu/home/a.fuda", "/home/a.fuda", ""},
		{ubuntu, "file://wsl.localhost/Debian/home/a.fuda", "/wsl.localhost/Debian/home/a.fuda", ""},
	} {
		path, from, ok := test.on.parse(test.uri)
		if back := test.on.format(path, from); !ok || path != test.path || back != cmp.Or(test.back, test.uri) {
			t.Errorf("on %+v, %s is read as %s and written as %s", test.on, test.uri, path, back)
		}
	}
}
