package chart

import (
	"path"
	"slices"
	"text/template/parse"

	"addgen.dev/addgen/internal/data"
)

// A tracer follows values through the syntax of templates, along every branch,
// and adds those that are read to an outline. Whatever it does not understand
// counts as reading all of a value.
type tracer struct {
	templates map[string][]*parse.Tree
	// traced holds each template's name with the data that it was given.
	traced map[string]bool
	active []string
}

// variables maps names to terms. A name that is declared twice stands for both.
type variables map[string]*term

// traceReads adds to outline what the templates of root and its subcharts read.
func traceReads(root *part, outline *Value) {
	t := tracer{templates: map[string][]*parse.Tree{}, traced: map[string]bool{}}
	root.each(nil, func(p *part, at data.Path) {
		for _, file := range p.Templates {
			parser, trees := parse.New(path.Join(at.String(), file.Name)), map[string]*parse.Tree{}
			parser.Mode = parse.SkipFuncCheck
			_, _ = parser.Parse(string(file.Data), "", "", trees) // rendering reports a fault
			for name, tree := range trees {
				t.templates[name] = append(t.templates[name], tree)
			}
		}
	})
	root.each(nil, func(p *part, at data.Path) {
		dot := contextOf(p, at, outline)
		for _, file := range p.Templates {
			if !isPartial(file.Name) {
				t.include(path.Join(at.String(), file.Name), dot)
			}
		}
	})
}

// contextOf returns the dot of a part's templates.
func contextOf(p *part, at data.Path, outline *Value) *term {
	subcharts := map[string]*term{}
	for _, sub := range p.parts {
		subcharts[sub.key] = contextOf(sub, at.Key(sub.key), outline)
	}
	return &term{fields: map[string]*term{
		"Values":    {values: []*Value{outline.make(at)}},
		"Subcharts": {fields: subcharts},
		"Template":  {fields: map[string]*term{"BasePath": {texts: []string{path.Join(at.String(), "templates")}}}},
	}}
}

func (t *tracer) include(name string, dot *term) {
	key := name + "\x00" + dot.String()
	if t.traced[key] {
		return
	}
	if slices.Contains(t.active, name) {
		dot.useWhole()
		return
	}
	t.traced[key], t.active = true, append(t.active, name)
	for _, tree := range t.templates[name] {
		t.walk(tree.Root, dot, variables{"$": dot})
	}
	t.active = t.active[:len(t.active)-1]
}

func (t *tracer) walk(list *parse.ListNode, dot *term, vars variables) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.ActionNode:
			if result := t.assign(node.Pipe, dot, vars); len(node.Pipe.Decl) == 0 {
				result.useWhole()
			}
		case *parse.IfNode:
			t.assign(node.Pipe, dot, vars)
			t.walk(node.List, dot, vars)
			t.walk(node.ElseList, dot, vars)
		case *parse.WithNode:
			t.walk(node.List, t.assign(node.Pipe, dot, vars), vars)
			t.walk(node.ElseList, dot, vars)
		case *parse.RangeNode:
			item := t.pipe(node.Pipe, dot, vars).get(anyKey)
			for i, declared := range node.Pipe.Decl {
				if i == len(node.Pipe.Decl)-1 {
					vars.add(declared, item)
				} else {
					vars.add(declared, nil)
				}
			}
			t.walk(node.List, item, vars)
			t.walk(node.ElseList, dot, vars)
		case *parse.TemplateNode:
			t.include(node.Name, t.assign(node.Pipe, dot, vars))
		}
	}
}

func (vars variables) add(variable *parse.VariableNode, meaning *term) {
	if earlier, declared := vars[variable.Ident[0]]; declared {
		meaning = union(earlier, meaning)
	}
	vars[variable.Ident[0]] = meaning
}

func (t *tracer) assign(pipe *parse.PipeNode, dot *term, vars variables) *term {
	if pipe == nil {
		return nil
	}
	result := t.pipe(pipe, dot, vars)
	for _, declared := range pipe.Decl {
		vars.add(declared, result)
	}
	return result
}

func (t *tracer) pipe(pipe *parse.PipeNode, dot *term, vars variables) *term {
	var result *term
	for i, command := range pipe.Cmds {
		var args []*term
		for _, arg := range command.Args[1:] {
			args = append(args, t.operand(arg, dot, vars))
		}
		if i > 0 {
			args = append(args, result)
		}
		function, isFunction := command.Args[0].(*parse.IdentifierNode)
		if !isFunction {
			union(args...).useWhole() // a method's, if there are any
			result = t.operand(command.Args[0], dot, vars)
			continue
		}
		result = t.call(function.Ident, args)
		if changesFirstArgument(function.Ident) && len(command.Args) > 1 {
			switch target := command.Args[1].(type) {
			case *parse.PipeNode, *parse.IdentifierNode: // made on the spot
			case *parse.VariableNode:
				if vars.add(target, result); len(target.Ident) > 1 || args[0] != nil && args[0].values != nil {
					union(args[1:]...).useWhole()
				}
			default:
				union(args[1:]...).useWhole()
			}
		}
	}
	return result
}

func (t *tracer) operand(node parse.Node, dot *term, vars variables) *term {
	switch node := node.(type) {
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return dot.get(node.Ident...)
	case *parse.VariableNode:
		return vars[node.Ident[0]].get(node.Ident[1:]...)
	case *parse.ChainNode:
		return t.operand(node.Node, dot, vars).get(node.Field...)
	case *parse.PipeNode:
		return t.assign(node, dot, vars)
	case *parse.NumberNode:
		return &term{texts: []string{indexKey(node.Text)}}
	case *parse.StringNode:
		return &term{texts: []string{node.Text}}
	}
	return nil
}
