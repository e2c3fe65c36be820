package plot

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	"conclave/themes"
	"conclave/tui/canvas"
)

// Sizes in the picture's own units. One row of panels makes a 16:9 slide.
const (
	slideWidth  = 1280.0
	slideHeight = 720.0
	margin      = 48.0
	panelGap    = 44.0
	smallType   = 18.0
	bodyType    = 20.0
	titleType   = 32.0
	lineHeight  = 30.0
	letterWidth = 0.56 // of the type's size, on average
)

// slide is an SVG picture being written.
type slide struct{ strings.Builder }

type box struct{ x, y, w, h float64 }

// WriteSVG writes plots as one picture for a slide, in the light theme.
func WriteSVG(w io.Writer, title, caption string, plots ...*Plot) error {
	var s slide
	y := margin / 2
	for _, line := range canvas.Wrap(title, lettersIn(slideWidth-2*margin, titleType*1.1)) {
		y += titleType * 1.25
		s.text(margin, y, titleType, "start", themes.Light.Strong, line)
	}
	for _, line := range canvas.Wrap(caption, lettersIn(slideWidth-2*margin, smallType)) {
		y += smallType * 1.5
		s.text(margin, y, smallType, "start", themes.Light.Muted, line)
	}
	y = s.legend(legendOf(plots), y+smallType/2) + panelGap/2
	height := s.panels(plots, y)
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]v" height="%.0[2]f" viewBox="0 0 %[1]v %.0[2]f" role="img" font-family="Helvetica, Arial, sans-serif">
<title>%[3]s</title>
<rect width="100%%" height="100%%" fill="#ffffff"/>
%[4]s</svg>
`, slideWidth, height, escape(title), s.String())
	return err
}

// panels lays the plots out from a height downwards, and returns the picture's height.
func (s *slide) panels(plots []*Plot, top float64) float64 {
	columns := min(max(len(plots), 1), 2)
	rows := float64(max((len(plots)+columns-1)/columns, 1))
	w, h := (slideWidth-2*margin+panelGap)/float64(columns), max((slideHeight-top)/rows, 380)
	for _, p := range plots {
		h = max(h, float64(len(p.Bars))*2.6*smallType+2*panelGap)
	}
	for i, p := range plots {
		panel := box{margin + float64(i%columns)*w, top + float64(i/columns)*h, w - panelGap, h - panelGap/2}
		size := min(bodyType, panel.w/widthOf(p.heading(), 1))
		s.text(panel.x, panel.y+bodyType, size, "start", themes.Light.Strong, p.heading())
		panel.y, panel.h = panel.y+2.2*bodyType, panel.h-2.2*bodyType
		if len(p.Bars) > 0 {
			s.bars(p, panel)
		} else {
			s.lines(p, panel)
		}
	}
	return top + rows*h
}

func (s *slide) legend(keys []key, y float64) float64 {
	const signWidth = 42
	x := slideWidth
	for _, k := range keys {
		width := signWidth + widthOf(k.name, bodyType) + 24
		if x+width > slideWidth {
			x, y = margin, y+lineHeight
		}
		middle, ink := spot{x + 16, y - 7}, themes.Light.Series(k.ink)
		ends := []spot{{x, middle.y}, {x + 32, middle.y}}
		switch k.sign {
		case markerSign:
			s.path(ends, ink, solid)
			s.marker(middle, k.ink)
		case dashSign:
			s.path(ends, themes.Light.Muted, dashed)
		case arrowSign:
			s.arrow(middle, themes.Light.Muted)
		case flagSign:
			s.flag(middle)
		}
		s.text(x+signWidth, y, bodyType, "start", themes.Light.Text, k.name)
		x += width
	}
	return y
}

// bars writes each bar beneath its name, which leaves long names the panel's whole width.
func (s *slide) bars(p *Plot, b box) {
	_, texts := p.barMargins()
	room := max(b.w-float64(texts)*letterWidth*bodyType, b.w/3) / p.longestBar()
	pitch := min(b.h/float64(len(p.Bars)), 110)
	thick := (pitch - smallType*1.4) * 0.7
	for i, bar := range p.Bars {
		top, ink := b.y+float64(i)*pitch+smallType*1.4, themes.Light.Series(bar.Ink)
		s.text(b.x, top-7, smallType, "start", themes.Light.Text, strings.TrimSpace(bar.Name))
		end := b.x
		if !bar.Unbounded {
			opacity := 1.0
			if bar.Reference {
				opacity = 0.15
			}
			fmt.Fprintf(s, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="3" fill="%[5]s" fill-opacity="%[6]v" stroke="%[5]s" stroke-width="1.5"/>`+"\n",
				b.x, top, bar.Value*room, thick, hex(ink), opacity)
			end += (bar.Value+bar.Error)*room + 10
			s.whisker(spot{b.x + max(bar.Value-bar.Error, 0)*room, top + thick/2}, spot{end - 10, top + thick/2}, themes.Light.Strong)
		}
		s.text(end, top+thick/2+7, bodyType, "start", themes.Light.Text, bar.text())
	}
}

func lettersIn(width, size float64) int { return int(width / (size * letterWidth) * 1.1) }

func widthOf(text string, size float64) float64 {
	return float64(canvas.Width(text)) * size * letterWidth
}

func (s *slide) text(x, y, size float64, anchor string, style themes.Style, text string) {
	weight := ""
	if style.Attr&themes.Bold != 0 {
		weight = ` font-weight="bold"`
	}
	fmt.Fprintf(s, `<text x="%.1f" y="%.1f" font-size="%v" text-anchor="%s" fill="%s"%s>%s</text>`+"\n",
		x, y, math.Floor(size), anchor, hex(style), weight, escape(text))
}

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

func hex(style themes.Style) string {
	r, g, b := style.Fg.Parts()
	return fmt.Sprintf("#%02x%02x%02x", r, g, b)
}
