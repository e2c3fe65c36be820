package canvas_test

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"conclave/themes"
	"conclave/tui/canvas"
)

func TestPatchesLeaveATerminalAsAWholeFrameWould(t *testing.T) {
	const width, height = 16, 3
	theme := themes.Dark
	rapid.Check(t, func(t *rapid.T) {
		c, patched, whole := canvas.New(width, height, theme), vt.NewEmulator(width, height), vt.NewEmulator(width, height)
		var old *canvas.Frame
		for range 6 {
			for range rapid.IntRange(0, 3).Draw(t, "texts") {
				c.Text(rapid.IntRange(0, width-1).Draw(t, "x"), rapid.IntRange(0, height-1).Draw(t, "y"),
					rapid.SampledFrom([]string{"a", "b c", "日本", "✓", "क्ष", "क्त"}).Draw(t, "text"),
					rapid.SampledFrom([]themes.Style{theme.Text, theme.Strong, theme.Bad.Solid()}).Draw(t, "style"))
			}
			frame := c.Freeze()
			_, _ = patched.Write(frame.Patch(old))
			if old = frame; len(frame.Patch(c.Freeze())) > 0 {
				t.Fatal("an unchanged frame has a patch")
			}
		}
		_, _ = whole.Write(old.Patch(nil))
		var rows []string
		for row := range strings.SplitSeq(ansi.Strip(patched.Render()), "\n") {
			rows = append(rows, strings.TrimRight(row, " \r"))
		}
		if patched.Render() != whole.Render() || strings.Join(rows, "\n") != c.Plain() {
			t.Fatalf("the terminal shows\n%q\nnot\n%q\n%q", patched.Render(), whole.Render(), c.Plain())
		}
	})
}
