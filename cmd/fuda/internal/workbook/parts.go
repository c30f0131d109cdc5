package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"
)

// parts are a workbook's files, by their names in lower case.
type parts map[string][]byte

func partName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// unpack can trust the sizes that the archive claims, because package zip holds a file to its own.
func unpack(archive *zip.Reader) (parts, error) {
	if len(archive.File) > maxParts {
		return nil, pastLimit("a workbook has at most %d parts", maxParts)
	}
	room := uint64(MaxMB << 20)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return nil, errUnpacked
		}
		room -= file.UncompressedSize64
	}
	all, tags := parts{}, 0
	for _, file := range archive.File {
		reader, err := file.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(reader)
		if _, twice := all[partName(file.Name)]; err != nil || twice {
			return nil, errDamaged
		}
		if tags += bytes.Count(data, []byte("<")); tags > maxTags {
			return nil, pastLimit("a workbook has at most %d XML tags; save its cards as CSV", maxTags)
		}
		all[partName(file.Name)] = data
	}
	if bytes.Count(all["xl/styles.xml"], []byte("<")) > maxStyleTags {
		return nil, pastLimit("a workbook's styles have at most %d XML tags; save its cards as CSV", maxStyleTags)
	}
	return all, nil
}

// targets gives the parts that a part refers to, by id and by the last word of their type.
func (p parts) targets(name string) (map[string]string, error) {
	var relationships struct {
		List []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	dir, base := path.Split(name)
	err := xml.Unmarshal(p[dir+"_rels/"+base+".rels"], &relationships)
	targets := map[string]string{}
	for _, r := range relationships.List {
		target, absolute := strings.CutPrefix(partName(r.Target), "/")
		if !absolute {
			target = path.Join(dir, target)
		}
		targets[r.ID], targets[path.Base(r.Type)] = target, target
	}
	return targets, err
}

// sheetPart is a sheet's name and its XML.
type sheetPart struct {
	name string
	data []byte
}

func (p parts) sheets() (sheets []sheetPart, err error) {
	root, err := p.targets("")
	if err != nil {
		return nil, err
	}
	var book struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			ID   string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	targets, err := p.targets(root["officeDocument"])
	if err != nil || xml.Unmarshal(p[root["officeDocument"]], &book) != nil {
		return nil, errDamaged
	} else if len(book.Sheets) > maxSheets {
		return nil, pastLimit("a workbook has at most %d sheets", maxSheets)
	}
	usedParts, usedNames := map[string]bool{}, map[string]bool{}
	for _, sheet := range book.Sheets {
		part, name := targets[sheet.ID], strings.ToLower(sheet.Name)
		if p[part] == nil || usedParts[part] || usedNames[name] {
			return nil, errDamaged
		}
		usedParts[part], usedNames[name] = true, true
		sheets = append(sheets, sheetPart{sheet.Name, p[part]})
	}
	return sheets, nil
}

// survey looks through some sheets, and leaves out the empty ones.
func (p parts) survey(sheets []sheetPart) (surveys []*survey, err error) {
	left := &budget{cells: maxCells, bytes: 2 * MaxMB << 20}
	if left.shared, err = sharedSizes(p["xl/sharedstrings.xml"]); err != nil {
		return nil, err
	}
	for _, sheet := range sheets {
		s := &survey{name: sheet.name, left: left}
		if err := s.read(sheet.data); err != nil {
			return nil, err
		} else if len(s.widths) > 0 {
			surveys = append(surveys, s)
		}
	}
	return surveys, nil
}

// sharedSizes gives the size of each text that cells refer to by number.
func sharedSizes(data []byte) (sizes []int, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if err == io.EOF {
			return sizes, nil
		} else if err != nil {
			return nil, err
		}
		if element, ok := token.(xml.StartElement); ok && element.Name.Local == "si" {
			if err := decoder.Skip(); err != nil {
				return nil, err
			}
			sizes = append(sizes, int(decoder.InputOffset()-start))
		}
	}
}
