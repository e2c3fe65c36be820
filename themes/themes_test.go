package themes_test

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"conclave/engine"
	"conclave/themes"
)

func wordStyles(t *themes.Theme) []themes.Style {
	styles := []themes.Style{
		t.Text, t.Strong, t.Muted, t.Accent, t.Good, t.Warning, t.Bad, t.Caption,
		t.Idle, t.Waiting, t.Inside, t.Leader, t.Down, t.Paused, t.Token,
	}
	for role := range engine.Probes + 1 {
		styles = append(styles, t.Message(role), t.Series(int(role)))
	}
	return styles
}

// contrast is the ratio that WCAG 2 defines.
func contrast(a, b themes.Colour) float64 {
	linear := func(part uint8) float64 {
		v := float64(part) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	luminance := func(c themes.Colour) float64 {
		r, g, b := c.Parts()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func TestWordsCanBeReadOnEveryBackground(t *testing.T) {
	for theme, least := range map[*themes.Theme]float64{themes.Dark: 4.5, themes.Light: 4.5, themes.Contrast: 7} {
		for _, ground := range []themes.Style{theme.Base, theme.Panel, theme.Chosen} {
			for _, style := range wordStyles(theme) {
				if got := contrast(style.Fg, ground.Bg); got < least {
					t.Errorf("%s: %x on %x has a contrast of %.1f", theme.Name, style.Fg, ground.Bg, got)
				}
			}
		}
	}
}

func TestColoursSurviveATerminalWith256(t *testing.T) {
	for _, theme := range []*themes.Theme{themes.Dark, themes.Light, themes.Contrast} {
		for _, style := range append(wordStyles(theme), theme.Base, theme.Panel, theme.Chosen, theme.Faint, theme.Border) {
			for _, c := range []themes.Colour{style.Fg, style.Bg} {
				r, g, b := c.Parts()
				if colour := (color.RGBA{R: r, G: g, B: b, A: 0xff}); color.RGBAModel.Convert(ansi.Convert256(colour)) != colour {
					t.Errorf("%s: %v would change", theme.Name, colour)
				}
			}
		}
	}
}

func TestColourlessThemesHaveNoColour(t *testing.T) {
	for _, theme := range []*themes.Theme{themes.ASCII, themes.Light.Colourless()} {
		for _, style := range append(wordStyles(theme), theme.Base, theme.Panel, theme.Chosen, theme.Faint, theme.Border) {
			if style.Fg != 0 || style.Bg != 0 {
				t.Errorf("%s has %v", theme.Name, style)
			}
		}
	}
}

func TestEverySymbolHasAStandInAndLettersNeedNone(t *testing.T) {
	for r := rune(0x2190); r < 0x2c00; r++ {
		if got := themes.ToASCII(r); got < ' ' || got > '~' {
			t.Fatalf("%c becomes %q", r, got)
		}
	}
	if text := "상호 배제 café Γειά σας"; strings.Map(themes.ToASCII, text) != text {
		t.Errorf("%s became %s", text, strings.Map(themes.ToASCII, text))
	}
}

func TestFindSuggestsTheNearestName(t *testing.T) {
	if theme, err := themes.Find("light"); err != nil || theme != themes.Light {
		t.Errorf("light gave %v", err)
	}
	if _, err := themes.Find("ligt"); err == nil || !strings.Contains(err.Error(), "light") {
		t.Errorf("ligt gave %v", err)
	}
}
