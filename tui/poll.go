package tui

import (
	"slices"
	"strconv"
	"strings"

	"conclave/engine/quiz"
	"conclave/themes"
	"conclave/tui/canvas"
)

// choiceTarget marks a poll's choices for clicks. The value is a position in Poll.Choices.
const choiceTarget = "choice"

const (
	choiceIndent = 6  // the cursor or verdict, and the letter
	tallyWidth   = 12 // a bar and its number
	widePoll     = 116
)

// pollLayout is where the parts of a poll go, inside its frame.
type pollLayout struct {
	question, why []string
	columns       int // of choices
	columnWidth   int
	choices, side canvas.Point // where the choices and the explanation begin
	rows          int
}

// layOutPoll puts the explanation beside the choices on a wide screen. On a narrow one it goes below them, and they
// make room by standing in pairs.
func layOutPoll(p Poll, width int) (l pollLayout) {
	width = max(width-4, 1)
	for _, choice := range p.Choices {
		l.columnWidth = max(l.columnWidth, choiceIndent+canvas.Width(choice)+2)
	}
	l.question, l.columns = canvas.Wrap(p.Text, width), 1
	l.choices.Y = len(l.question)
	switch {
	case width >= widePoll:
		l.choices.Y++
		l.columnWidth = min(max(l.columnWidth, 30)+tallyWidth, width/2)
		l.side = canvas.Point{X: l.columnWidth + 4, Y: l.choices.Y}
	case p.Revealed && 2*l.columnWidth <= width:
		l.columns, l.columnWidth = 2, width/2
	default:
		l.columnWidth = min(l.columnWidth+tallyWidth, width)
	}
	l.rows = l.choices.Y + (len(p.Choices)+l.columns-1)/l.columns
	if l.side.X == 0 {
		l.side.Y = l.rows
	}
	if p.Revealed {
		l.why = canvas.Wrap(p.Why, width-l.side.X)
	}
	l.rows = max(l.rows, l.side.Y+len(l.why))
	return l
}

// pollHeight returns the height that a poll needs at some width.
func pollHeight(p Poll, width int) int { return layOutPoll(p, width).rows + 2 }

// drawPollFrame draws a poll in a frame, with the viewer's own choice and, unless they are nil, the votes.
func drawPollFrame(c canvas.Canvas, p Poll, chosen int, votes []int) {
	t, l := c.Theme(), layOutPoll(p, c.W)
	title, style := verdict(p, chosen, t)
	border := style
	border.Attr = 0
	c.Clear(c.Bounds())
	inside := c.Frame(c.Bounds(), canvas.Heavy, border, canvas.Span{Text: title, Style: style.Bold()})
	inside = inside.Sub(inside.Bounds().Inset(1, 0))
	// With too few rows, the choices that played no part give way to the explanation.
	shown := func(i int) bool { return l.rows <= inside.H || !p.Revealed || i == chosen || i == p.Answer }
	for y, row := range l.question {
		inside.Text(0, y, row, t.Strong)
	}
	place := 0
	for i := range p.Choices {
		if shown(i) {
			area := canvas.Rect{X: place % l.columns * l.columnWidth, Y: l.choices.Y + place/l.columns, W: l.columnWidth - 1, H: 1}
			drawChoice(inside.Sub(area), p, i, chosen, votes)
			inside.Mark(area, canvas.Target{Kind: choiceTarget, Value: i})
			place++
		}
	}
	if l.side.X == 0 {
		l.side.Y = l.choices.Y + (place+l.columns-1)/l.columns
	}
	if p.Revealed {
		inside.Paragraph(l.side.X, l.side.Y, p.Why, t.Caption)
	}
}

func verdict(p Poll, chosen int, t *themes.Theme) (string, themes.Style) {
	switch {
	case !p.Revealed:
		return "Predict", t.Accent
	case chosen == p.Answer:
		return themes.Yes + " Right", t.Good
	case chosen == NoChoice:
		return "The answer is " + quiz.Letter(p.Answer), t.Accent
	}
	return themes.No + " No: the answer is " + quiz.Letter(p.Answer), t.Warning
}

func drawChoice(c canvas.Canvas, p Poll, i, chosen int, votes []int) {
	t := c.Theme()
	glyph, letter, text := "", t.Accent, t.Text
	switch {
	case i == p.Answer:
		glyph, letter, text = themes.Yes, t.Good.Bold(), t.Good.Bold()
	case p.Revealed && i == chosen:
		glyph, letter, text = themes.No, t.Bad, t.Bad
	case p.Revealed:
		letter, text = t.Muted, t.Muted
	case i == chosen:
		glyph, text = themes.Cursor, t.Strong
		c.Fill(c.Bounds(), ' ', t.Chosen)
	}
	c.Text(1, 0, glyph, letter)
	c.Text(3, 0, quiz.Letter(i), letter)
	end := c.W
	if len(votes) == len(p.Choices) && slices.Max(votes) > 0 {
		const countWidth = 3
		most, room := slices.Max(votes), min(max(c.W-choiceIndent-countWidth-2-widest(p.Choices), 0), 2*tallyWidth)
		end = c.W - room - countWidth - 1
		count := strconv.Itoa(votes[i])
		c.Text(end+countWidth-len(count), 0, count, letter)
		c.Text(c.W-room, 0, strings.Repeat(themes.Entry, (max(votes[i], 0)*room+most-1)/most), letter)
	}
	c.Text(choiceIndent, 0, canvas.Cut(p.Choices[i], max(end-choiceIndent, 0)), text)
}

func widest(texts []string) (cells int) {
	for _, text := range texts {
		cells = max(cells, canvas.Width(text))
	}
	return cells
}

// pollRows returns the rows that the question on the screen takes from the bottom of an area, below some rows of
// notices. It has the bar's row, and takes the whole of the log's place rather than leave a sliver of it.
func (m *Model) pollRows(area canvas.Rect, noticeRows int) int {
	const usefulLog = 5
	poll, shown := m.Poll()
	if !shown {
		return 0
	}
	rows := pollHeight(poll, area.W)
	if free := m.lowerRows(area.H-1) + 1 - noticeRows; !m.single() && free-rows < usefulLog {
		rows = max(rows, free)
	}
	return rows
}

// drawPoll draws the question on the screen, if there is one.
func (m *Model) drawPoll(c canvas.Canvas) {
	if r := m.round(); r != nil {
		drawPollFrame(c, r.poll(), r.chosen, r.votes)
		if r.Kind != quiz.Reaction && !r.revealed {
			c.Sub(c.Bounds().Inset(2, 0)).Right(c.H-1, " a bet: the answer comes when the run gets there ", m.theme.Muted)
		}
	}
}

// clickChoice makes a choice, or goes on if it is made already.
func (m *Model) clickChoice(i int) {
	if r := m.round(); r != nil && !r.revealed && r.chosen != i {
		r.chosen = i
	} else {
		m.do(Reveal, PlayOn)
	}
}
