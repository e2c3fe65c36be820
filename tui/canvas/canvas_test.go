package canvas_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	uv "github.com/charmbracelet/ultraviolet"

	"conclave/themes"
	"conclave/tui/canvas"
)

var plain themes.Style

func expect(t *testing.T, c canvas.Canvas, rows ...string) {
	t.Helper()
	if got, want := c.Plain(), strings.Join(rows, "\n"); got != want {
		t.Errorf("drew\n%s\nwant\n%s", got, want)
	}
}

func TestTextIsCutWithAnEllipsis(t *testing.T) {
	for text, want := range map[string]string{
		"abcdef": "abcdef", "abcdefg": "abcde…", "상호배": "상호배", "상호배제": "상호 …", "a상호배": "a상호…",
		"e\u0301e\u0301abcd": "e\u0301e\u0301abcd", "a\x1b[2Jb": "a [2Jb", "a\tb\u009bc": "a b c",
	} {
		c := canvas.New(6, 1, themes.Dark)
		c.Text(0, 0, text, plain)
		expect(t, c, want)
	}
}

func TestDrawingOverHalfAWideCharacterBlanksTheOther(t *testing.T) {
	c := canvas.New(6, 1, themes.Dark)
	c.Text(0, 0, "상호배", plain)
	c.Set(1, 0, 'x', plain)
	c.Set(4, 0, 'y', plain)
	expect(t, c, " x호y")
}

func TestAnyTextLeavesEveryRowItsWidthAndSendsNoControl(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", " ", "한", "\u0301", "\x1b[31m", "\n", "\u009b", "\xff", "\u2028", "→", "👍🏽", "\u202e"})
	rapid.Check(t, func(t *rapid.T) {
		c := canvas.New(12, 2, themes.Dark.Colourless())
		for range 4 {
			window := c.Sub(canvas.Rect{X: rapid.IntRange(-3, 12).Draw(t, "x"), W: rapid.IntRange(-1, 14).Draw(t, "w"), H: 2})
			window.Text(rapid.IntRange(-3, 9).Draw(t, "at"), 0, strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), ""), plain)
		}
		for row := range strings.SplitSeq(c.String(), "\n") {
			if ansi.StringWidth(row) != 12 || !utf8.ValidString(row) || strings.ContainsFunc(row, unicode.IsControl) {
				t.Fatalf("row %q", row)
			}
		}
	})
}

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three":  {"one two", "three"},
		"unbreakable it": {"unbreak", "able it"},
		"상호 배제 알고리즘":     {"상호", "배제", "알고리", "즘"},
		"a\n\nb":         {"a", "", "b"},
	} {
		if got := canvas.Wrap(text, 7); !slices.Equal(got, want) {
			t.Errorf("Wrap(%q) = %q, want %q", text, got, want)
		}
	}
	if got := canvas.Wrap("상호", 1); len(got) != 2 {
		t.Errorf("characters wider than the line gave %q", got)
	}
}

func TestLinesJoinAndBecomeASCII(t *testing.T) {
	draw := func(theme *themes.Theme) canvas.Canvas {
		c := canvas.New(10, 4, theme)
		c.Frame(c.Bounds(), canvas.Round, plain, canvas.Span{Text: "title"})
		c.HLine(0, 9, 2, canvas.Round, plain)
		c.Path(canvas.Round, plain, canvas.Point{X: 2, Y: 1}, canvas.Point{X: 4, Y: 3})
		return c
	}
	expect(t, draw(themes.Dark), "╭─ tit… ─╮", "│ ──╮    │", "├───┼────┤", "╰───┴────╯")
	expect(t, draw(themes.ASCII), "+- tit~ -+", "| --+    |", "+---+----+", "+---+----+")
}

func TestWindowsClipDrawingAndTargets(t *testing.T) {
	c := canvas.New(6, 3, themes.Dark)
	scrolled := c.Sub(canvas.Rect{X: 1, Y: 1, W: 3, H: 1}).Sub(canvas.Rect{X: -5, Y: -5, W: 20, H: 20})
	target := canvas.Target{Kind: "node", Value: 3}
	scrolled.Fill(scrolled.Bounds(), '#', plain)
	scrolled.Mark(scrolled.Bounds(), target)
	c.Clear(canvas.Rect{X: 3, W: 1, H: 3})
	expect(t, c, "", " ##", "")
	for x, want := range []bool{false, true, true, false, false} {
		if got, found := c.TargetAt(x, 1); found != want || found && got != target {
			t.Errorf("column %d has target %v", x, got)
		}
	}
}

func TestATerminalShowsTheStylesThatWereDrawn(t *testing.T) {
	theme := themes.Light
	styles := []themes.Style{theme.Bad.Solid(), theme.Text, theme.Chosen, theme.Muted.With(themes.Underline), theme.Accent}
	c, screen := canvas.New(len(styles), 1, theme), uv.NewScreenBuffer(len(styles), 1)
	for x, style := range styles {
		c.Set(x, 0, 'x', style)
	}
	uv.NewStyledString(c.String()).Draw(screen, screen.Bounds())
	colour := func(c color.Color) themes.Colour {
		r, g, b, _ := c.RGBA()
		return themes.RGB(r>>8<<16 | g>>8<<8 | b>>8)
	}
	for x := range styles {
		_, want := c.At(x, 0)
		got := screen.CellAt(x, 0).Style
		if colour(got.Fg) != want.Fg || colour(got.Bg) != want.Bg || (got.Underline != 0) != (want.Attr&themes.Underline != 0) ||
			(got.Attrs&uv.AttrBold != 0) != (want.Attr&themes.Bold != 0) || (got.Attrs&uv.AttrReverse != 0) != (want.Attr&themes.Reverse != 0) {
			t.Errorf("cell %d is %+v, not %+v", x, got, want)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	var c canvas.Canvas
	for b.Loop() {
		c = c.Reset(200, 50, themes.Dark)
		c.Box(c.Bounds(), canvas.Round, themes.Dark.Border)
		for y := 1; y < 49; y++ {
			for x := 2; x < 180; x += 30 {
				c.Text(x, y, "REQUEST (1,2) 2→6", themes.Dark.Series(x/30))
			}
		}
		_ = c.String()
	}
}

func TestATimeIsNotBrokenFromItsUnit(t *testing.T) {
	for text, want := range map[string]string{"it took 25 s.": "it took|25 s.", "it took 25 steps": "it took 25|steps"} {
		if got := strings.Join(canvas.Wrap(text, 11), "|"); got != want {
			t.Errorf("%q wraps as %q", text, got)
		}
	}
}
