package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced      = regexp.MustCompile("(?ms)^ *```.*?^ *```$")
	codeSpan    = regexp.MustCompile("``.*?``|`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	var names []string
	for _, pattern := range []string{"../README.md", "*.md", "../rulesets/*/README.md", "../examples/*/README.md"} {
		found, err := filepath.Glob(pattern)
		if len(found) == 0 || err != nil {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		names = append(names, found...)
	}
	for _, name := range names {
		for _, target := range linksOf(t, name) {
			path, anchor, _ := strings.Cut(target, "#")
			if path == "" {
				path = filepath.Base(name)
			}
			path = filepath.Join(filepath.Dir(name), path)
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s links to %s: %v", name, target, err)
			} else if anchor != "" && !slices.Contains(anchorsOf(t, path), anchor) {
				t.Errorf("%s links to %s, but there is no such heading", name, target)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := readFile(t, "../README.md")
	names, err := filepath.Glob("*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		if !strings.Contains(readme, "](docs/"+name+") |") {
			t.Errorf("the README's table lacks %s", name)
		}
	}
}

// linksOf gives a page's links to files of the project.
func linksOf(t *testing.T, name string) (targets []string) {
	prose := codeSpan.ReplaceAllString(fenced.ReplaceAllString(readFile(t, name), ""), "")
	for _, match := range link.FindAllStringSubmatch(prose, -1) {
		if !strings.Contains(match[1], "://") {
			targets = append(targets, match[1])
		}
	}
	return targets
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(t *testing.T, name string) (anchors []string) {
	seen := map[string]int{}
	for _, match := range headingLine.FindAllStringSubmatch(fenced.ReplaceAllString(readFile(t, name), ""), -1) {
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if earlier := seen[anchor]; earlier > 0 {
			anchors = append(anchors, fmt.Sprintf("%s-%d", anchor, earlier))
		} else {
			anchors = append(anchors, anchor)
		}
		seen[anchor]++
	}
	return anchors
}
