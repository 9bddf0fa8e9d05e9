package edit

// A board's YAML as a tree that can be changed and written back.

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/read/yamltree"
)

type document struct {
	whole *yaml.Node // with the comments before and after the board
	root  *yaml.Node // a mapping
}

func parse(text string) (document, error) {
	var whole yaml.Node
	if !isWithinLimits(text) || yaml.Unmarshal([]byte(text), &whole) != nil || len(whole.Content) == 0 || whole.Content[0].Kind != yaml.MappingNode {
		return document{}, ErrUnreadable
	}
	whole.Content[0] = spelledOut(whole.Content[0])
	return document{&whole, whole.Content[0]}, nil
}

// isWithinLimits has the build's reader refuse aliases that would expand without end.
func isWithinLimits(text string) bool {
	file := &diag.File{Text: text}
	return yamltree.Parse(yamltree.SourceOf(file.Span(0, len(text))), new(diag.List)) != nil
}

// text cannot fail, since every node was parsed or is a scalar, a list or a mapping.
func (d document) text() string {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(d.whole)
	return out.String()
}

// spelledOut copies a tree with its aliases and merges written out, so that a change in one place changes no other.
func spelledOut(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return spelledOut(n.Alias)
	}
	copied := *n
	copied.Anchor, copied.Content = "", nil
	for _, child := range n.Content {
		copied.Content = append(copied.Content, spelledOut(child))
	}
	for at, merged := find(&copied, "<<"); at >= 0 && copied.Content[at].Tag == "!!merge"; at, merged = find(&copied, "<<") {
		copied.Content = slices.Delete(copied.Content, at, at+2)
		for _, from := range items(merged) {
			for pair := range slices.Chunk(from.Content, 2) {
				if own, _ := find(&copied, pair[0].Value); own < 0 {
					copied.Content = append(copied.Content, pair...)
				}
			}
		}
	}
	return &copied
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

// word is a scalar that stays text even if it reads "null".
func word(text string) *yaml.Node {
	n := scalar(text)
	if strings.EqualFold(text, "null") || text == "~" {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func list(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: items}
}

func listOf(names []string) *yaml.Node {
	n := list()
	for _, name := range names {
		n.Content = append(n.Content, word(name))
	}
	return n
}

func mapping() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle} }

// valueOf reads one value. What is not YAML stays text, for the build's own message.
func valueOf(text string) *yaml.Node {
	var whole yaml.Node
	if !isWithinLimits(text) || yaml.Unmarshal([]byte(text), &whole) != nil || len(whole.Content) == 0 {
		return scalar(text)
	}
	return spelledOut(whole.Content[0])
}

// items returns those of a list. One item needs no brackets.
func items(n *yaml.Node) []*yaml.Node {
	switch {
	case n == nil || n.Tag == "!!null":
		return nil
	case n.Kind == yaml.SequenceNode:
		return n.Content
	}
	return []*yaml.Node{n}
}

func namesIn(n *yaml.Node) []string {
	var names []string
	for _, item := range items(n) {
		names = append(names, item.Value)
	}
	return names
}

// eachScalar visits the single values in a tree, but not its keys.
func eachScalar(n *yaml.Node, visit func(*yaml.Node)) {
	if n == nil {
		return
	}
	if n.Kind == yaml.ScalarNode {
		visit(n)
	}
	for i, child := range n.Content {
		if n.Kind != yaml.MappingNode || i%2 == 1 {
			eachScalar(child, visit)
		}
	}
}

// find returns the index of a key in a mapping, and its value, or -1 and nil.
func find(n *yaml.Node, key string) (int, *yaml.Node) {
	if n == nil || n.Kind != yaml.MappingNode {
		return -1, nil
	}
	for i := 0; i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return i, n.Content[i+1]
		}
	}
	return -1, nil
}

// get returns what a path of keys leads to, or nil.
func (d document) get(path ...string) *yaml.Node {
	n := d.root
	for _, key := range path {
		_, n = find(n, key)
	}
	return n
}

// keys lists the names in a section.
func (d document) keys(section string) []string {
	var keys []string
	if n := d.get(section); n != nil && n.Kind == yaml.MappingNode {
		for pair := range slices.Chunk(n.Content, 2) {
			keys = append(keys, pair[0].Value)
		}
	}
	return keys
}

// put sets what a path leads to, or removes it if the value is nil.
func (d document) put(value *yaml.Node, path ...string) { put(d.root, path, 0, value) }

func put(n *yaml.Node, path []string, depth int, value *yaml.Node) {
	at, old := find(n, path[depth])
	if depth < len(path)-1 {
		if old == nil && value == nil {
			return
		}
		inner := asMapping(old, path[:depth+1])
		put(inner, path, depth+1, value)
		value = inner
		// An empty "resize: {}" would still switch resizing on. A named entity keeps its place.
		if len(inner.Content) == 0 && depth != 1 {
			value = nil
		}
	}
	switch {
	case at < 0 && value != nil:
		n.Content = append(n.Content, word(path[depth]), value)
	case at >= 0 && value == nil:
		n.Content = slices.Delete(n.Content, at, at+2)
	case at >= 0:
		value.LineComment = old.LineComment
		n.Content[at+1] = value
	}
}

// asMapping returns a mapping that says what the node at a path does. A new section gets a line for each name.
func asMapping(n *yaml.Node, path []string) *yaml.Node {
	if n != nil && n.Kind == yaml.MappingNode {
		return n
	}
	made := mapping()
	if len(path) == 1 {
		made.Style = 0
	}
	if n != nil && n.Kind == yaml.ScalarNode && len(path) == 2 && path[0] == "parts" {
		made.Content = []*yaml.Node{scalar("use"), word(n.Value)}
	}
	return made
}

// itemAt returns the item of a list that an index, written as text, stands for, or nil.
func itemAt(n *yaml.Node, index string) *yaml.Node {
	i, err := strconv.Atoi(index)
	if all := items(n); err == nil && i >= 0 && i < len(all) {
		return all[i]
	}
	return nil
}
