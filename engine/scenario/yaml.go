package scenario

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	yamlparser "github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// value is a piece of YAML with its place. Scalars stay as they were typed, so 2.7 is never taken for 2, nor 010 for 8.
type value struct {
	place
	shape shape
	text  string
	null  bool // it is empty because it says null, and not because nothing is there
	items []*value
	pairs []pair
}

type pair struct{ key, value *value }

type shape uint8

const (
	empty shape = iota
	scalar
	list
	table
)

func (s shape) String() string {
	return [...]string{"nothing", "a single value", "a list", "a table"}[s]
}

// parseYAML reads the one document of a file.
func parseYAML(name, text string) (root *value, err error) {
	defer func() {
		if recover() != nil {
			root, err = nil, place{name: name}.errorf("this is not valid YAML")
		}
	}()
	if err := checkSize(name, text); err != nil {
		return nil, err
	}
	tokens := lexer.Tokenize(text)
	if err := checkLimits(name, tokens); err != nil {
		return nil, err
	}
	file, err := yamlparser.Parse(tokens, 0, yamlparser.AllowDuplicateMapKey())
	if syntax, is := errors.AsType[yaml.Error](err); is && syntax.GetToken() != nil {
		return nil, place{name, syntax.GetToken().Position.Line}.errorf("this is not valid YAML: %s", explain(syntax.GetMessage()))
	} else if err != nil {
		return nil, place{name: name}.errorf("this is not valid YAML: %.200s", Clean(err.Error()))
	}
	c := converter{name: name, anchors: map[string]*value{}}
	root = &value{place: place{name: name}}
	for _, doc := range file.Docs {
		if _, directive := doc.Body.(*ast.DirectiveNode); directive {
			continue
		}
		switch body := c.convert(doc.Body, 0); {
		case body.shape == empty:
		case root.shape != empty:
			return nil, body.errorf("a second document starts here, and a file holds one scenario")
		default:
			root = body
		}
	}
	return root, c.err
}

// explain adds the likely cause to the YAML parser's message.
func explain(message string) string {
	message = Clean(message)
	switch {
	case strings.Contains(message, "not allowed in this context"), strings.Contains(message, "key name"), strings.Contains(message, "non-map"):
		return message + ": check the indentation, and that each key has a colon after it"
	case strings.Contains(message, "must be specified"):
		return message + ": a comma or a closing bracket is missing, here or above"
	}
	return message
}

// checkSize refuses what would make the lexer, which reads all or nothing, take too much memory.
func checkSize(name, text string) error {
	marks := 0
	for i := range len(text) {
		if strings.IndexByte(`,:-?[]{}"'#&*!|>`, text[i]) >= 0 {
			marks++
		}
	}
	if marks > maxMarks || len(text) > maxYAMLSize {
		return place{name: name}.errorf("apart from a script with one action a line, a file has at most %d MiB and %d punctuation marks",
			maxYAMLSize>>20, maxMarks)
	}
	return nil
}

// checkLimits refuses what would make the parser slow or deep.
func checkLimits(name string, tokens token.Tokens) error {
	var brackets, aliases, keys int
	var indents []int
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.AliasType, token.AnchorType, token.TagType:
			aliases++
		case token.MappingValueType, token.MappingKeyType:
			if keys++; brackets == 0 && t.Prev != nil {
				indents = nest(indents, t.Prev.Position.Column)
			}
		case token.SequenceEntryType:
			indents = nest(indents, t.Position.Column)
		default:
		}
		switch at := (place{name, t.Position.Line}); {
		case brackets+len(indents) > maxNesting:
			return at.errorf("lists and tables nest more than %d deep", maxNesting)
		case aliases > maxAliases:
			return at.errorf("a file has at most %d anchors, aliases and tags", maxAliases)
		case keys > maxKeys:
			return at.errorf("a file has at most %d keys", maxKeys)
		}
	}
	return nil
}

// nest returns the columns of the open blocks, once one at a column has begun.
func nest(indents []int, column int) []int {
	for len(indents) > 0 && indents[len(indents)-1] >= column {
		indents = indents[:len(indents)-1]
	}
	return append(indents, column)
}

// converter turns the parser's tree into values. An alias shares its anchor's value, so it costs no memory.
type converter struct {
	name    string
	anchors map[string]*value
	err     error
}

func (c *converter) convert(node ast.Node, line int) *value {
	v := &value{place: place{c.name, line}}
	if node == nil {
		return v
	}
	if _, null := node.(*ast.NullNode); null {
		v.null = node.GetToken().Type == token.NullType
		return v
	}
	v.line = node.GetToken().Position.Line
	switch node := node.(type) {
	case *ast.MappingNode:
		v.shape = table
		for _, entry := range node.Values {
			key := c.convert(entry.Key, v.line)
			v.pairs = append(v.pairs, pair{key, c.convert(entry.Value, key.line)})
		}
	case *ast.SequenceNode:
		v.shape = list
		for _, item := range node.Values {
			v.items = append(v.items, c.convert(item, v.line))
		}
	case *ast.AnchorNode:
		v = c.convert(node.Value, v.line)
		c.anchors[node.Name.GetToken().Value] = v
	case *ast.AliasNode:
		name := node.Value.GetToken().Value
		if anchor := c.anchors[name]; anchor != nil {
			return anchor
		}
		c.err = v.errorf("the alias *%.40s has no anchor above it", Clean(name))
	case *ast.TagNode:
		return c.convert(node.Value, v.line)
	case *ast.MappingKeyNode:
		return c.convert(node.Value, v.line)
	case *ast.LiteralNode:
		v.shape, v.text = scalar, node.Value.Value
	default:
		v.shape, v.text = scalar, node.GetToken().Value
	}
	return v
}
