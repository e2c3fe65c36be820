package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
)

// schema is the part of JSON Schema draft 7 that a scenario needs. Draft 7 is the one that every editor reads.
type schema struct {
	Dialect     string `json:"$schema,omitempty"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Ref         string `json:"$ref,omitempty"`
	Type        string `json:"type,omitempty"`

	Default  json.RawMessage   `json:"default,omitempty"`
	Enum     []json.RawMessage `json:"enum,omitempty"`
	Examples []string          `json:"examples,omitempty"`
	Pattern  string            `json:"pattern,omitempty"`

	Minimum          *float64 `json:"minimum,omitempty"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum,omitempty"`
	Maximum          float64  `json:"maximum,omitempty"`
	MaxLength        int      `json:"maxLength,omitempty"`

	Items       *schema `json:"items,omitempty"`
	MinItems    int     `json:"minItems,omitempty"`
	MaxItems    int     `json:"maxItems,omitempty"`
	UniqueItems bool    `json:"uniqueItems,omitempty"`

	Required      []string          `json:"required,omitempty"`
	Properties    map[string]schema `json:"properties,omitempty"`
	PropertyNames *schema           `json:"propertyNames,omitempty"`
	Values        *schema           `json:"additionalProperties,omitempty"`

	AnyOf       []schema          `json:"anyOf,omitempty"`
	AllOf       []schema          `json:"allOf,omitempty"`
	If          *schema           `json:"if,omitempty"`
	Then        *schema           `json:"then,omitempty"`
	Definitions map[string]schema `json:"definitions,omitempty"`
}

// Schema returns the JSON Schema of scenario files for some algorithms, from which editors offer completion.
func Schema(cat engine.Catalogue) ([]byte, error) {
	root := schema{
		Dialect: "http://json-schema.org/draft-07/schema#", Title: "Conclave scenario", Type: "object",
		Required: []string{"algorithm"}, Properties: keySchemas(cat), PropertyNames: new(oneOf(keys)),
		Definitions: map[string]schema{"node": numbers("integer", 0, float64(engine.MaxID))},
	}
	definitions := map[*engine.Setting]string{}
	for _, a := range cat {
		settings := schema{Properties: map[string]schema{}}
		for _, s := range a.AllSettings() {
			if definitions[s] == "" {
				definitions[s] = "setting-" + s.Name
				if _, taken := root.Definitions[definitions[s]]; taken {
					definitions[s] += "-" + strings.ReplaceAll(a.FullName(), ":", "-")
				}
				root.Definitions[definitions[s]] = settingSchema(s)
			}
			settings.Properties[s.Name] = schema{Ref: "#/definitions/" + definitions[s]}
		}
		settings.PropertyNames = &schema{Pattern: anyWord(namesOf(a.AllSettings(), settingName)) + "$"}
		root.AllOf = append(root.AllOf, schema{
			If: &schema{Required: root.Required, Properties: map[string]schema{"algorithm": oneOf([]string{a.FullName()})}},
			Then: &schema{
				Properties:    map[string]schema{"set": settings},
				PropertyNames: &schema{Pattern: anyWord(slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !applies(key, a) })) + "$"},
			},
		})
	}
	data, err := json.MarshalIndent(root, "", "  ")
	return append(data, '\n'), err
}

func keySchemas(cat engine.Catalogue) map[string]schema {
	node := schema{Ref: "#/definitions/node"}
	nodes := schema{Type: "array", Items: &node, MinItems: 1, MaxItems: engine.MaxNodes, UniqueItems: true}
	byNode := func(value schema) schema {
		return schema{Type: "object", PropertyNames: &schema{Pattern: `^\d+$`}, Values: &value}
	}
	action := schema{
		Type: "string", Pattern: `^(at +\S+ +)?` + anyWord(append(verbNames(forms), showWord, expectWord))[1:] + "( |$)",
		Examples: verbNames(forms), Description: strings.Join(namesOf(forms, func(f Form) string { return f.Usage + ": " + f.Help }), "\n"),
	}
	return map[string]schema{
		"title":     schema{Type: "string", MaxLength: MaxText}.about("What the scenario shows."),
		"lesson":    schema{Type: "string", MaxLength: MaxText}.about("Makes the scenario a lesson, and says in a line what it teaches."),
		"challenge": challengeSchema(),
		"algorithm": oneOf(cat.Names()).about("NAME, or NAME:VARIANT."),
		"nodes":     schema{AnyOf: []schema{numbers("integer", 1, engine.MaxNodes), nodes}}.about("A number of nodes, or their ids in ring order."),
		"seed":      numbers("integer", 0, 0).about("Decides all chance. The default is 1."),
		"until":     numbers("number", 0, engine.MaxTime.Seconds()).about("The end time, in simulated seconds."),
		"set":       schema{Type: "object"}.about("Settings."),
		"clocks":    byNode(numbers("integer", 0, maxClock)).about("Starting logical clocks. The default is 0."),
		"quorums":   byNode(nodes).about("Each node's quorum. The default is computed."),
		"leader":    schema{AnyOf: []schema{node, oneOf([]string{"none"})}}.about("The starting coordinator or token holder."),
		"tree":      byNode(node).about("Each node's parent, but the root's."),
		"resources": schema{Type: "object", Values: &node}.about("Each resource's home node."),
		"script":    schema{Type: "array", Items: &action, MaxItems: MaxActions}.about("Actions, each with an optional \"at TIME\" before it."),
	}
}

func settingSchema(s *engine.Setting) schema {
	const seconds = `[\d.]+([eE][+-]?\d+)?`
	duration := numbers("number", 0, engine.MaxTime.Seconds())
	choices := map[engine.SettingType][]schema{
		engine.Duration:   {duration},
		engine.Interval:   {{Type: "number", ExclusiveMinimum: new(0.0), Maximum: duration.Maximum}},
		engine.Count:      {numbers("integer", 1, engine.MaxCount)},
		engine.Chance:     {numbers("number", 0, 1)},
		engine.DelayModel: {duration, {Type: "string", Pattern: fmt.Sprintf(`^(%[1]s\.\.|exp:)?%[1]s$`, seconds), Examples: []string{"0.5..2", "exp:1"}}},
	}[s.Type]
	if len(s.Words) > 0 {
		choices = append(choices, oneOf(s.Words))
	}
	return schema{AnyOf: choices, Default: literal(s.Default)}.about(fmt.Sprintf("%s (%s)", s.Help, s.Accepts()))
}

func (s schema) about(description string) schema {
	s.Description = description
	return s
}

func numbers(kind string, least, most float64) schema {
	return schema{Type: kind, Minimum: &least, Maximum: most}
}

func oneOf(words []string) (s schema) {
	for _, word := range words {
		s.Enum = append(s.Enum, literal(word))
	}
	return s
}

// anyWord returns a pattern for text that starts with one of some words.
func anyWord(words []string) string { return "^(" + strings.Join(words, "|") + ")" }

// literal returns what YAML makes of a word: a number or a truth value if it is one, and otherwise a string.
func literal(word string) json.RawMessage {
	if json.Valid([]byte(word)) {
		return json.RawMessage(word)
	}
	text, _ := json.Marshal(word) // a string always marshals
	return text
}
