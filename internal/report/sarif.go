package report

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// SARIF returns a SARIF 2.1.0 log. Paths are relative to root, the repository's top.
func SARIF(diagnostics []diag.Diagnostic, root, toolVersion string) []byte {
	var codes []diag.Code
	rules, results := []data.Map{}, []data.Map{}
	// GitHub expects the same rules in every log of a tool, whatever it found.
	for _, info := range diag.Codes() {
		codes = append(codes, info.Code)
		rules = append(rules, sarifRule(info.Code, info.Meaning))
	}
	for _, d := range diagnostics {
		if !slices.Contains(codes, d.Code) {
			codes = append(codes, d.Code)
			rules = append(rules, sarifRule(d.Code, "A rule of an addon."))
		}
		result := data.Map{
			"ruleId": d.Code, "ruleIndex": slices.Index(codes, d.Code), "level": d.Severity,
			"message":   sarifMessage(fullMessage(d)),
			"locations": []data.Map{sarifLocation(d.Span, root)},
		}
		if d.Severity == diag.Waived {
			result["level"], result["suppressions"] = "note", []data.Map{{"kind": "inSource"}}
		}
		var related []data.Map
		for i, note := range d.Notes {
			related = append(related, data.Merge(sarifLocation(note.Span, root), data.Map{"id": i, "message": sarifMessage(note.Message)}))
		}
		if related != nil {
			result["relatedLocations"] = related
		}
		results = append(results, result)
	}
	return encode(data.Map{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []data.Map{{
			"tool":       data.Map{"driver": data.Map{"name": "addgen", "version": toolVersion, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

// sarifMessage keeps text from being read as a link, [text](target), or a placeholder, {0}.
func sarifMessage(text string) data.Map {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)
	}
	return data.Map{"text": strings.NewReplacer("{", "{{", "}", "}}").Replace(text)}
}

func sarifRule(code diag.Code, meaning string) data.Map {
	help := meaning + " It cannot be waived."
	if code.Waivable() {
		help = meaning + " To waive it, give a reason under `ignore` in the instance."
	}
	return data.Map{
		"id": code, "shortDescription": sarifMessage(meaning),
		"fullDescription": sarifMessage(meaning), "help": sarifMessage(help),
	}
}

func sarifLocation(span diag.Span, root string) data.Map {
	start, end := span.Positions()
	uri := url.URL{Path: repositoryPath(span, root)}
	if filepath.IsAbs(filepath.FromSlash(uri.Path)) {
		uri.Scheme, uri.Path = "file", path.Join("/", uri.Path)
	}
	return data.Map{"physicalLocation": data.Map{
		"artifactLocation": data.Map{"uri": uri.String()},
		"region":           data.Map{"startLine": start.Line, "startColumn": start.Column, "endLine": end.Line, "endColumn": end.Column},
	}}
}
