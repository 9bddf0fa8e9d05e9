// Package yamltree parses YAML, strictly, into trees whose nodes keep their places, and says what a syntax error means. It knows
// no field of a board or a lesson.
package yamltree

import (
	"slices"
	"strconv"
	"strings"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/base/quantity"
)

// A Node is a YAML value and its place. It is never changed once made.
type Node struct {
	diag.Text
	Form    Form
	Items   []*Node // of a list
	Entries []Entry // of a mapping, as written

	Quote *Quote // of a setting that has been filled in
}

// An Entry is one key of a mapping.
type Entry struct {
	Key   diag.Text
	Value *Node
}

// A Form is the shape of a YAML value.
type Form uint8

const (
	Scalar Form = iota
	List
	Mapping
	Null  // written out: it removes what a lower layer set
	Blank // nothing written, which is a mistake
)

func (f Form) String() string {
	return [...]string{"a single value", "a list", "a mapping", "null", "nothing"}[f]
}

// Get returns the value of a key, or nil if n has none or it was removed.
func (n *Node) Get(key string) *Node {
	if i := n.Index(key); i >= 0 && n.Entries[i].Value.Form != Null {
		return n.Entries[i].Value
	}
	return nil
}

// Removal returns the place of the null that removed a key, if one did.
func (n *Node) Removal(key string) diag.Span {
	if i := n.Index(key); i >= 0 && n.Entries[i].Value.Form == Null {
		return n.Entries[i].Value.At
	}
	return diag.Span{}
}

// Index returns the position of a key among the entries, even if it was removed, or -1.
func (n *Node) Index(key string) int {
	if n == nil {
		return -1
	}
	for i := range n.Entries {
		if n.Entries[i].Key.Value == key {
			return i
		}
	}
	return -1
}

// Present returns the entries of a mapping that were not removed. They may be the node's own, and so must not be changed.
func (n *Node) Present() []Entry {
	if n == nil {
		return nil
	}
	isRemoved := func(e Entry) bool { return e.Value.Form == Null }
	if !slices.ContainsFunc(n.Entries, isRemoved) {
		return slices.Clip(n.Entries)
	}
	return slices.DeleteFunc(slices.Clone(n.Entries), isRemoved)
}

// Keys returns the keys of a mapping, as written.
func (n *Node) Keys() []string {
	entries := n.Present()
	keys := slices.Grow([]string(nil), len(entries))
	for _, e := range entries {
		keys = append(keys, e.Key.Value)
	}
	return keys
}

// With returns a copy of a mapping in which a key has another value.
func (n *Node) With(key diag.Text, value *Node) *Node {
	copied := *n
	copied.Entries = slices.Clone(n.Entries)
	if i := n.Index(key.Value); i >= 0 {
		copied.Entries[i].Value = value
	} else {
		copied.Entries = append(copied.Entries, Entry{key, value})
	}
	return &copied
}

// Without returns a copy of a mapping that lacks some keys.
func (n *Node) Without(keys ...string) *Node {
	copied := *n
	copied.Entries = slices.DeleteFunc(slices.Clone(n.Entries), func(e Entry) bool { return slices.Contains(keys, e.Key.Value) })
	return &copied
}

// MappingOf returns a mapping with one key.
func MappingOf(key diag.Text, value *Node) *Node {
	return &Node{Text: diag.Text{At: key.At}, Form: Mapping, Entries: []Entry{{key, value}}}
}

// Locate returns the place of what a path leads to, or of the last thing on the way there.
func (n *Node) Locate(path []string) diag.Span {
	at := n.At
	for _, step := range path {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items) {
			n, at = n.Items[i], n.Items[i].At
			continue
		}
		i := n.Index(step)
		if i < 0 {
			break
		}
		n, at = n.Entries[i].Value, n.Entries[i].Key.At
		if n.Form == Scalar {
			at = n.At
		}
	}
	return at
}

// String writes the value on one line, for a label.
func (n *Node) String() string {
	var words []string
	switch n.Form {
	case Scalar:
		if n.Quote != nil {
			return n.Quote.Value.String()
		}
		return n.Value
	case List:
		for _, item := range n.Items {
			text := item.String()
			if item.Form == List { // calls that run side by side
				text = strings.ReplaceAll(text, ", ", " + ")
			}
			words = append(words, text)
		}
	case Mapping:
		for _, e := range n.Present() {
			words = append(words, e.Key.Value+" "+e.Value.String())
		}
	}
	if len(words) == 0 {
		return "none"
	}
	return strings.Join(words, ", ")
}

// A Quote is what a value was written as, before its {{ braces }} were filled in.
type Quote struct {
	Source string         // the expression; or, if there is text beside it, all that was written
	Value  quantity.Value // as the page shows it
	Whole  bool           // the setting is one expression and no more
}

// Quoted returns the expression that a single value was filled in from, or "".
func (n *Node) Quoted() string {
	if n.Quote == nil {
		return ""
	}
	return n.Quote.Source
}

// Find returns the value that a path of keys leads to, or nil.
func (n *Node) Find(path []string) *Node {
	for _, step := range path {
		n = n.Get(step)
	}
	return n
}

// Walk visits every path in a tree, with the place that [Node.Locate] gives it.
func (n *Node) Walk(path []string, visit func(path []string, at diag.Span)) {
	for i, item := range n.Items {
		below := append(path, strconv.Itoa(i))
		visit(below, item.At)
		item.Walk(below, visit)
	}
	for _, e := range n.Entries {
		below, at := append(path, e.Key.Value), e.Key.At
		if e.Value.Form == Scalar {
			at = e.Value.At
		}
		visit(below, at)
		e.Value.Walk(below, visit)
	}
}
