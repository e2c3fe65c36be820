package engine

import "slices"

// View is what a node tells the screen about itself, in terms that fit every algorithm. Describe fills in what applies.
type View struct {
	// Regions holds the current state of each region of the statechart beside the main one, such as an arbiter's.
	Regions []string

	Quorum   Set // those whose permission the node needs, if not everyone
	Granted  Set // those who have given it, or answered
	Refused  Set // those who have said no for now
	WaitsFor Set // those whom the node is waiting for; deadlock and blocking are judged from this

	Arbiter bool      // the node keeps a lock for others
	Lock    Request   // whom that lock is held for
	Queue   []Request // who waits at this node, next to be served first

	Token  bool // the node has the token
	Toward Set  // the neighbour in whose direction the token lies

	Fields []Field
}

// Field is one more thing that a node knows.
type Field struct {
	Name, Value string
}

// Field adds a named value to the view.
func (v *View) Field(name, value string) { v.Fields = append(v.Fields, Field{name, value}) }

func hasField(fields []Field, name string) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return f.Name == name })
}

func (v *View) value(name string) (value string, known bool) {
	for _, field := range v.Fields {
		if field.Name == name {
			return field.Value, true
		}
	}
	switch name {
	case "quorum":
		return v.Quorum.String(), true
	case "granted":
		return v.Granted.String(), true
	case "refused":
		return v.Refused.String(), true
	case "missing":
		return v.WaitsFor.String(), true
	case "toward":
		return v.Toward.String(), true
	case "lock":
		return requestInWords(v.Lock), true
	case "queue":
		return InWords(v.Queue), true
	case "head":
		return InWords(v.Queue[:min(1, len(v.Queue))]), true
	}
	return "", false
}

// describe asks the current node for its view, which may share the node's memory.
func (c *Context) describe() *View {
	v := new(View)
	c.slot.Node.Describe(c, v)
	return v
}

// detached returns a copy that the node's later steps do not change.
func (v View) detached() View {
	for _, set := range []*Set{&v.Quorum, &v.Granted, &v.Refused, &v.WaitsFor, &v.Toward} {
		*set = set.Clone()
	}
	v.Queue = slices.Clone(v.Queue)
	return v
}
