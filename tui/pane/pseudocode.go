package pane

import (
	"cmp"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// Pseudocode shows the algorithm's rules. Those that the last step fired are lit and kept in sight, with the values
// that decided them: beside them if there is room, otherwise underneath.
func Pseudocode(c canvas.Canvas, s *Scene, scroll int) Extent {
	var firings []engine.Firing
	if s = s.beforeCaptions(); s.Last != nil {
		firings = s.Last.Firings
	}
	blocks := codeBlocks(s.Algorithm().Rules, firings)
	if len(blocks) == 0 {
		return placeholder(c, "This algorithm's rules have no pseudocode.")
	}
	const valuesWidth = 28
	margin := codeWidth(blocks) + 2
	beside := margin+valuesWidth <= c.W
	if !beside && c.H >= 5 {
		footer := min(c.H/5, 2)
		codeFooter(c.Sub(canvas.Rect{Y: c.H - footer, W: c.W, H: footer}), s, firings)
		c.H -= footer
		c = c.Sub(c.Bounds())
	}
	rows := codeRows(blocks, c.W, c.H)
	if len(rows) > c.H {
		rows = codeRows(blocks, c.W-scrollbarWidth, c.H)
	}
	first, last := litRows(rows)
	return following(c, len(rows), first, last, scroll, func(at canvas.Canvas, i int) {
		row := rows[i]
		row.draw(at, s.Theme)
		switch {
		case !beside || row.continued || len(row.fired) == 0:
		case row.heading:
			at.Text(margin, 0, "node "+s.Last.Node.String(), s.Theme.Accent)
		default:
			at.Spans(margin, 0, spaced("  ", codeValues(row.fired, s.Theme)...)...)
		}
		if len(row.fired) > 0 && !row.heading {
			highlight(at)
		}
	})
}

// following is scrolled for rows that rest with some of them in sight, the last of those above all.
func following(c canvas.Canvas, height, first, last, scroll int, draw func(row canvas.Canvas, i int)) Extent {
	top := scroll - 1
	if scroll <= 0 && last >= c.H {
		top = max((first+last+1-c.H)/2, last+1-c.H)
	}
	if scrolled(c, height, top, draw); height <= c.H {
		return Extent{}
	}
	return Extent{Height: height + 1}
}

// codeBlock is a heading, or the code of a rule.
type codeBlock struct {
	text    string
	heading bool
	fired   []engine.Firing // of the rule, or of all under the heading
}

// codeBlocks sets the rules under their headings. Rules with the same code under one heading share it.
func codeBlocks(rules []*engine.Rule, firings []engine.Firing) (blocks []codeBlock) {
	heading := -1
	for _, rule := range rules {
		var fired []engine.Firing
		for _, firing := range firings {
			if firing.Rule == rule {
				fired = append(fired, firing)
			}
		}
		if rule.Code == "" {
			continue
		}
		if heading < 0 || blocks[heading].text != rule.On {
			heading, blocks = len(blocks), append(blocks, codeBlock{text: rule.On, heading: true})
		}
		if last := blocks[len(blocks)-1]; last.heading || last.text != rule.Code {
			blocks = append(blocks, codeBlock{text: rule.Code})
		}
		for _, i := range []int{heading, len(blocks) - 1} {
			blocks[i].fired = append(blocks[i].fired, fired...)
		}
	}
	return slices.DeleteFunc(blocks, func(b codeBlock) bool { return b.text == "" })
}

const codeIndent = 2

func codeWidth(blocks []codeBlock) (width int) {
	for _, block := range blocks {
		for text := range strings.SplitSeq(block.text, "\n") {
			width = max(width, codeIndent+canvas.Width(text))
		}
	}
	return width
}

type codeRow struct {
	codeBlock
	indent    int
	continued bool // it is not its block's first row
}

// codeRows wraps the blocks to a width, with an empty row before each heading if all then fit in a height.
func codeRows(blocks []codeBlock, width, height int) (rows []codeRow) {
	const hanging = 2
	for i, block := range blocks {
		row := codeRow{codeBlock: block}
		if block.heading {
			block.text += ":"
			if i > 0 {
				rows = append(rows, codeRow{})
			}
		}
		for text := range strings.SplitSeq(block.text, "\n") {
			rest := strings.TrimLeft(text, " ")
			indent := len(text) - len(rest)
			if !block.heading {
				indent += codeIndent
			}
			for row.indent = indent; rest != ""; row.indent = indent + hanging {
				row.text = canvas.Wrap(rest, max(width-row.indent, 8))[0]
				rows, rest = append(rows, row), strings.TrimLeft(rest[len(row.text):], " ")
				row.continued = true
			}
		}
	}
	if len(rows) > height {
		return slices.DeleteFunc(rows, func(r codeRow) bool { return r.text == "" })
	}
	return rows
}

func litRows(rows []codeRow) (first, last int) {
	first = -1
	for i, row := range rows {
		if len(row.fired) > 0 {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	return max(first, 0), last
}

func (r codeRow) draw(c canvas.Canvas, t *themes.Theme) {
	plain, lit := t.Text, len(r.fired) > 0
	switch {
	case r.heading && lit:
		plain = t.Accent
	case r.heading || lit:
		plain = t.Strong
	}
	if lit && !r.heading && !r.continued {
		c.Text(0, 0, themes.Cursor, t.Accent)
	}
	c.Text(r.indent, 0, r.text, plain)
}

// codeNames gives the narration's more cryptic names in words.
var codeNames = map[string]string{"request": "mine", "about": "received", "subject": "request", "type": "message"}

// codeValues returns each value that decided some firings, once.
func codeValues(firings []engine.Firing, t *themes.Theme) (items []line) {
	const most = 12
	var seen []engine.Field
	for _, firing := range firings {
		for _, value := range firing.Values {
			if len(seen) < most && !slices.Contains(seen, value) {
				seen = append(seen, value)
				items = append(items, lineOf(cmp.Or(codeNames[value.Name], value.Name)+"=", t.Muted).add(value.Value, t.Warning))
			}
		}
	}
	return items
}

// beforeCaptions returns the scene with the step that a caption speaks of in the caption's place.
func (s *Scene) beforeCaptions() *Scene {
	const most = 16 // captions in a row
	if s.Last == nil || s.Last.Caption() == "" {
		return s
	}
	for _, e := range slices.Backward(s.Events(max(s.Last.Step-most, 0), s.Last.Step)) {
		if e.Caption() == "" {
			earlier := *s
			earlier.Last = e
			return &earlier
		}
	}
	return s
}

func codeFooter(c canvas.Canvas, s *Scene, firings []engine.Firing) {
	c.Tint(c.Bounds(), s.Theme.Panel)
	if len(firings) == 0 {
		c.Text(0, 0, "No rule has just fired.", s.Theme.Muted)
		return
	}
	items := append([]line{lineOf("node "+s.Last.Node.String(), s.Theme.Accent)}, codeValues(firings, s.Theme)...)
	rows := flowed(items, "  ", c.W)
	if len(rows) > c.H {
		rows = append(rows[:c.H-1], spaced("  ", rows[c.H-1:]...))
	}
	for y, row := range rows {
		c.Spans(0, y, row...)
	}
}
