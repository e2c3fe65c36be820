package scenario

import (
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/claim"
)

// The words that begin the lines of a cue. They belong to the caption above them, and are no steps of the run.
const (
	showWord   = "show"
	expectWord = "expect"
)

// takeCues returns a script's lines without its cues, and the cues by the position of their captions.
func takeCues(lines []line) ([]line, map[int]*engine.Cue, error) {
	actions, cues := make([]line, 0, len(lines)), map[int]*engine.Cue{}
	for _, l := range lines {
		word, rest := cutWord(l.text)
		if word = strings.ToLower(word); word != showWord && word != expectWord {
			actions = append(actions, l)
			continue
		}
		above := len(actions) - 1
		if above < 0 || !caption.MatchString(Clean(actions[above].text)) {
			return nil, nil, l.errorf("%q belongs to a caption: put it just below a \"say\"", word)
		}
		text, err := prose("line", narrow(rest))
		if err != nil {
			return nil, nil, l.wrap(err)
		}
		if cues[above] == nil {
			cues[above] = new(engine.Cue)
		}
		remarks := &cues[above].Expect
		if word == showWord {
			remarks = &cues[above].Show
		}
		*remarks = append(*remarks, engine.Remark{Text: text, Source: l.String()})
	}
	return actions, cues, nil
}

func cueLines(cue *engine.Cue) []string {
	if cue == nil {
		return nil
	}
	after := func(word string) func(engine.Remark) string {
		return func(r engine.Remark) string { return word + " " + r.Text }
	}
	return slices.Concat(namesOf(cue.Show, after(showWord)), namesOf(cue.Expect, after(expectWord)))
}

// checkCaptions refuses a caption whose claims are false. If flags make a lesson another run, its captions go instead.
func (b *builder) checkCaptions(o Overrides) error {
	if b.Lesson == nil {
		return nil
	}
	if b.File != "" && (o.Nodes != "" || o.Seed != "" || len(o.Set) > 0) {
		b.Lesson, b.Script = nil, engine.Without(b.Script, engine.Action.IsCaption)
		b.Notes = append(slices.Clip(b.Notes), "the flags make this another run, so the lesson's captions, which may now be false, are left out")
		return nil
	}
	if added := slices.IndexFunc(b.Script, func(a engine.Action) bool { return strings.HasPrefix(a.Source, "--do") }); added >= 0 {
		copy(b.Script, engine.WithoutClaims(b.Script[:added]))
	}
	return claim.Captions(b.Setup, o.Until == "")
}
