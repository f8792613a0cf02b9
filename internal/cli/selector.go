package cli

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// narrow keeps the clusters that a selector picks.
func (f *fleet) narrow(text string) error {
	selector, err := labels.Parse(text)
	if err != nil {
		return fmt.Errorf("-l takes a selector such as env=prod, 'env in (dev,test)' or '!canary', not %q", text)
	}
	picked, err := f.pipeline.Select(f.input, f.files, func(own map[string]string) bool { return selector.Matches(labels.Set(own)) })
	if err != nil {
		return err
	}
	values := map[string]map[string]bool{}
	for _, ofCluster := range picked.Labels {
		for key, value := range ofCluster {
			if values[key] == nil {
				values[key] = map[string]bool{}
			}
			values[key][value] = true
		}
	}
	slip := slipIn(selector, values)
	switch {
	case picked.Files == nil && slip != "":
		return fmt.Errorf("-l %s picks no cluster: %s", diag.ShellWord(text), slip)
	case picked.Files == nil && len(values) == 0:
		return fmt.Errorf("-l %s picks no cluster, since none has cluster.labels", diag.ShellWord(text))
	case picked.Files == nil:
		return fmt.Errorf("-l %s picks no cluster; their labels are %s", diag.ShellWord(text), diag.AllOf(data.SortedKeys(values)))
	case slip != "": // as in evn!=prod, which picks production too
		f.cmd.PrintErrf("warning: %s\n", slip)
	}
	f.files, f.selects = picked.Files, true
	return nil
}

// slipIn words the first key or value of a selector that no cluster has, and that is nearly one of theirs.
func slipIn(selector labels.Selector, values map[string]map[string]bool) string {
	requirements, _ := selector.Requirements()
	for _, requirement := range requirements {
		key := requirement.Key()
		if near := diag.Misspelled(key, data.SortedKeys(values)); values[key] == nil && near != "" {
			return fmt.Sprintf("no cluster has the label %s; %s", key, diag.DidYouMean(near))
		}
		named := requirement.ValuesUnsorted()
		others := slices.DeleteFunc(data.SortedKeys(values[key]), func(value string) bool { return slices.Contains(named, value) })
		for _, value := range named {
			if near := diag.Nearest(value, others); !values[key][value] && near != "" {
				return fmt.Sprintf("no cluster has %s=%s; %s", key, value, diag.DidYouMean(near))
			}
		}
	}
	return ""
}
