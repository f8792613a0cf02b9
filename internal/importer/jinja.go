package importer

import (
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	utilnet "k8s.io/utils/net"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

const vaultHeader = "$ANSIBLE_VAULT;"

// Why a variable has no value here.
const (
	needsAnsible = "it is a Jinja expression that only Ansible can evaluate"
	needsVault   = "it is encrypted with Ansible Vault"
)

// An expander replaces Jinja references to other variables by their values. But for
// [jinjaAddress], it evaluates no filter, test or statement, since a near miss would be a wrong setting.
type expander struct {
	variables map[string]*tree.Node
	done      map[*tree.Node]expansion
}

// An expansion is a value, or the reason why there is none.
type expansion struct {
	node    *tree.Node
	problem string
}

// longestExpansion stops variables that each repeat another from filling the memory.
const longestExpansion = 1 << 16

var jinjaReference = memo.Regexp(`\{\{-?\s*(\w+(?:\.\w+)*)\s*-?\}\}`)

// jinjaAddress is how kubespray's sample inventory gives the addresses of Services.
var jinjaAddress = sync.OnceValue(func() *regexp.Regexp {
	const filter = `\s*\|\s*(?:ansible\.\w+\.)?ipaddr`
	return regexp.MustCompile(`^\{\{\s*(\w+)(?:\.split\(','\)\s*\|\s*first)?` + filter + `\('net'\)` + filter + `\((\d{1,6})\)` + filter + `\('address'\)\s*\}\}$`)
})

func newExpander(variables *tree.Node) *expander {
	e := &expander{map[string]*tree.Node{}, map[*tree.Node]expansion{}}
	for _, field := range variables.Fields {
		e.variables[field.Key] = field.Node
	}
	return e
}

// expand returns what a scalar stands for.
func (e *expander) expand(node *tree.Node) expansion {
	text, _ := node.Value.(string)
	switch {
	case node.Tag == "!vault" || strings.HasPrefix(text, vaultHeader):
		return expansion{problem: needsVault}
	case node.Tag == "!unsafe" || !hasJinja(text):
		return expansion{node: node}
	}
	if _, known := e.done[node]; !known {
		e.done[node] = expansion{problem: "it refers to itself"}
		e.done[node] = e.substitute(node, text)
	}
	return e.done[node]
}

func hasJinja(text string) bool {
	return slices.ContainsFunc([]string{"{{", "{%", "{#"}, func(mark string) bool { return strings.Contains(text, mark) })
}

func (e *expander) substitute(node *tree.Node, text string) expansion {
	if match := jinjaAddress().FindStringSubmatch(text); match != nil {
		return e.address(node, match[1], match[2])
	}
	if hasJinja(jinjaReference().ReplaceAllString(text, "")) {
		return expansion{problem: needsAnsible}
	}
	var joined strings.Builder
	end := 0
	for _, match := range jinjaReference().FindAllStringSubmatchIndex(text, -1) {
		found := e.lookUp(text[match[2]:match[3]])
		switch {
		case found.node == nil:
			return found
		case match[1]-match[0] == len(text):
			moved := *found.node
			moved.Span, moved.KeySpan = node.Span, node.KeySpan
			return expansion{node: &moved}
		case found.node.Kind != tree.Scalar || joined.Len() > longestExpansion:
			return expansion{problem: needsAnsible}
		}
		joined.WriteString(text[end:match[0]] + textOf(found.node))
		end = match[1]
	}
	return expansion{node: &tree.Node{Value: joined.String() + text[end:], Span: node.Span, KeySpan: node.KeySpan}}
}

// address returns the address at an index in the first range that a variable holds.
func (e *expander) address(node *tree.Node, name, index string) expansion {
	found := e.lookUp(name)
	if found.node == nil {
		return found
	}
	first, _, _ := strings.Cut(textOf(found.node), ",")
	_, network, err := net.ParseCIDR(first)
	if err != nil {
		return expansion{problem: needsAnsible}
	}
	n, _ := strconv.Atoi(index) // the pattern takes only digits
	address, err := utilnet.GetIndexedIP(network, n)
	if err != nil {
		return expansion{problem: needsAnsible}
	}
	return expansion{node: &tree.Node{Value: address.String(), Span: node.Span, KeySpan: node.KeySpan}}
}

func (e *expander) lookUp(name string) expansion {
	keys := strings.Split(name, ".")
	target := e.variables[keys[0]].Get(keys[1:]...)
	switch {
	case target == nil || target.IsNull():
		return expansion{problem: fmt.Sprintf("it refers to %s, which these files do not set", name)}
	case isCredential(keys[len(keys)-1], target):
		return expansion{problem: looksSecret}
	case target.Kind == tree.Scalar:
		return e.expand(target)
	}
	literal := true
	target.Walk(nil, func(_ data.Path, part *tree.Node) bool {
		literal = literal && part.Tag != "!vault" && !hasJinja(textOf(part))
		return literal
	})
	if !literal {
		return expansion{problem: needsAnsible}
	}
	return expansion{node: target}
}
