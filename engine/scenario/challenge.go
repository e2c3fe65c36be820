package scenario

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/claim"
	"conclave/engine/suggest"
)

// lessonKeys make a scenario a lesson. A challenge has the other keys of a scenario, and challengeKeys.
var (
	lessonKeys    = []string{"lesson", "challenge"}
	challengeKeys = []string{"task", "goal", "allow", "hint", "solution", "moral"}
	proseKeys     = []string{"task", "hint", "moral", "goal"}
)

func keysOfChallenge() []string {
	return slices.Concat(challengeKeys, slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(lessonKeys, key) }))
}

// readLesson makes the scenario a lesson if it has a lesson's keys or any cue.
func (b *builder) readLesson(doc *document, cat engine.Catalogue) (err error) {
	summary, challenge := doc.values["lesson"], doc.values["challenge"]
	if summary == nil && challenge == nil && !slices.ContainsFunc(b.Script, func(a engine.Action) bool { return a.Cue != nil }) {
		return nil
	}
	b.Lesson = &engine.Lesson{Source: doc.name}
	if b.Lesson.Summary, err = summary.prose("lesson"); err == nil && challenge != nil {
		b.Lesson.Challenge, err = readChallenge(doc, challenge, cat)
	}
	return err
}

// prose returns the sentences of a value, or "" if there is no value.
func (v *value) prose(what string) (string, error) {
	if v == nil {
		return "", nil
	}
	text, err := v.single(what)
	if err != nil {
		return "", err
	}
	text, err = prose(what, text)
	return text, v.wrap(err)
}

func readChallenge(lesson *document, v *value, cat engine.Catalogue) (*engine.Challenge, error) {
	if v.shape != table {
		return nil, v.errorf("challenge is a table of task, goal, solution and more, each indented on a line of its own, and this is %v", v.shape)
	}
	doc, known := &document{name: lesson.name, values: map[string]*value{}}, keysOfChallenge()
	if err := doc.readKeys(v, known); err != nil {
		return nil, err
	}
	if len(doc.strays) > 0 {
		return nil, doc.strays[0].wrap(suggest.Unknown("key of a challenge", doc.strays[0].text, known))
	}
	for _, key := range []string{"task", "goal", "solution"} {
		if doc.values[key] == nil {
			return nil, v.errorf("the challenge has no %s", key)
		}
	}
	for _, key := range []string{"algorithm", "nodes"} {
		doc.values[key] = cmp.Or(doc.values[key], lesson.values[key])
	}
	c := new(engine.Challenge)
	for i, text := range []*string{&c.Task, &c.Hint, &c.Moral, &c.Goal} {
		var err error
		if *text, err = doc.values[proseKeys[i]].prose(proseKeys[i]); err != nil {
			return nil, err
		}
	}
	if err := doc.readRuns(c, cat); err != nil {
		return nil, err
	}
	if err := readAllowed(c, doc.values["allow"]); err != nil {
		return nil, err
	}
	return c, checkGoal(c, doc.values["goal"], doc.values["solution"])
}

// readRuns reads the run that a challenge starts with, and its solution.
func (d *document) readRuns(c *engine.Challenge, cat engine.Catalogue) error {
	if err := d.readScript("script", d.values["script"]); err != nil {
		return err
	}
	start, err := Source{name: d.name, document: func() (*document, error) { return d, nil }}.Build(cat, Overrides{})
	if err != nil {
		return err
	}
	var solution document
	if err := solution.readScript("solution", d.values["solution"]); err != nil {
		return err
	}
	script, err := parseScript(slices.Concat(d.script, solution.script), start.WithScript(nil))
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(script, engine.Action.IsCaption); i >= 0 {
		return fmt.Errorf("%s: a challenge has no captions: its words are its task, hint and moral", script[i].Source)
	}
	c.Start, c.Solution = start.Setup, script[len(start.Script):]
	return nil
}

func readAllowed(c *engine.Challenge, v *value) error {
	if v == nil {
		return nil
	}
	words, err := v.words("allow")
	if err != nil {
		return err
	}
	for _, word := range words {
		form, err := newParser(c.Start).form(word)
		if err != nil {
			return v.wrap(err)
		}
		c.Allowed = append(c.Allowed, form.Verb)
	}
	for _, a := range c.Solution {
		if !c.Allows(a.Verb) {
			return fmt.Errorf("%s: the solution uses %q, which the challenge does not allow", a.Source, a.Verb)
		}
	}
	return nil
}

// checkGoal makes sure that the goal takes some doing, and that the solution does it.
func checkGoal(c *engine.Challenge, goal, solution *value) error {
	idle, err := claim.NewReferee(c, c.Start)
	if err != nil {
		return goal.wrap(err)
	}
	if idle.Judge(claim.MaxChallengeSteps) == nil {
		return goal.errorf("the goal is met with no action from the student")
	}
	solved, _ := claim.NewReferee(c, c.Solved()) // the goal has just been read
	if err := solved.Judge(claim.MaxChallengeSteps); err != nil {
		return solution.errorf("the solution does not meet the goal: %w", err)
	}
	return nil
}

func marshalChallenge(c *engine.Challenge) string {
	var body bytes.Buffer
	allowed := strings.Join(namesOf(c.Allowed, func(v engine.Verb) string { return string(v) }), ", ")
	for _, entry := range [][2]string{{"task", c.Task}, {"goal", c.Goal}, {"allow", allowed}, {"hint", c.Hint}, {"moral", c.Moral}} {
		if entry[1] != "" {
			fmt.Fprintf(&body, "%s: %s\n", entry[0], quoted(entry[1]))
		}
	}
	body.Write(Marshal(c.Start))
	writeScript(&body, "solution", c.Solution)
	return "challenge:\n  " + strings.ReplaceAll(strings.TrimSuffix(body.String(), "\n"), "\n", "\n  ") + "\n"
}

// challengeSchema describes a challenge.
func challengeSchema() schema {
	text := schema{Type: "string", MaxLength: MaxText}
	properties := map[string]schema{
		"task":     text.about("What the student is to do."),
		"goal":     text.about("Claims that hold once it is done, such as \"violated has deadlock\"."),
		"allow":    schema{AnyOf: []schema{text, {Type: "array", Items: new(oneOf(verbNames(forms)))}}}.about("The actions that the student may take. The default is all."),
		"hint":     text.about("Shown on request."),
		"solution": {Ref: "#/properties/script"},
		"moral":    text.about("Shown once the goal is met."),
	}
	for _, key := range keysOfChallenge()[len(challengeKeys):] {
		properties[key] = schema{Ref: "#/properties/" + key}
	}
	return schema{
		Type: "object", Required: []string{"task", "goal", "solution"}, Properties: properties, PropertyNames: new(oneOf(keysOfChallenge())),
	}.about("A task that ends the lesson, in a run of its own.")
}

// Summary returns what a file says of itself as a lesson, or "". It is quick: nothing is built or played.
func (s Source) Summary() string {
	if s.document == nil {
		return ""
	}
	doc, err := s.document()
	if err != nil {
		return ""
	}
	summary, _ := doc.values["lesson"].prose("lesson")
	return summary
}
