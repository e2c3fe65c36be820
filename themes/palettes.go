package themes

import "conclave/engine"

// The themes. Those with colour paint their own background and keep to the 256 standard colours, so they look the
// same in terminals that have no more.
var (
	Dark = palette{
		ground: 0x121212, panel: 0x262626, chosen: 0x3a3a3a,
		text: 0xdadada, strong: 0xffffff, muted: 0xa8a8a8, faint: 0x585858, border: 0x585858,
		blue: 0x87afff, green: 0x5fd787, amber: 0xffd75f, red: 0xff8787, violet: 0xd7afff, teal: 0x5fd7d7, orange: 0xffaf5f,
	}.theme("dark")

	// Light is for projectors.
	Light = palette{
		ground: 0xffffff, panel: 0xeeeeee, chosen: 0xe4e4e4,
		text: 0x262626, strong: 0x000000, muted: 0x585858, faint: 0xa8a8a8, border: 0x949494,
		blue: 0x005fd7, green: 0x005f00, amber: 0x875f00, red: 0xaf0000, violet: 0x8700af, teal: 0x005f87, orange: 0xaf005f,
	}.theme("light")

	// Contrast follows Okabe and Ito's colour-blind-safe hues: good against bad is blue against orange.
	Contrast = palette{
		ground: 0x000000, panel: 0x1c1c1c, chosen: 0x303030,
		text: 0xffffff, strong: 0xffffff, muted: 0xd0d0d0, faint: 0x8a8a8a, border: 0xb2b2b2,
		blue: 0xffffff, green: 0x87d7ff, amber: 0xffff5f, red: 0xffaf5f, violet: 0xffafd7, teal: 0x5fffd7, orange: 0xffd700,
	}.theme("contrast")

	// ASCII is for terminals that lack box and arrow glyphs, or draw them two cells wide.
	ASCII = (&Theme{Name: "ascii", ASCII: true}).Colourless()
)

// palette is the few colours from which a theme's styles are made.
type palette struct {
	ground, panel, chosen                         uint32
	text, strong, muted, faint, border            uint32
	blue, green, amber, red, violet, teal, orange uint32
}

func (p palette) theme(name string) *Theme {
	ink := func(hex uint32) Style { return Style{Fg: RGB(hex)} }
	return &Theme{
		Name: name,
		Base: Style{Fg: RGB(p.text), Bg: RGB(p.ground)},
		Text: ink(p.text), Strong: ink(p.strong).Bold(), Muted: ink(p.muted), Faint: ink(p.faint),
		Accent: ink(p.blue).Bold(), Border: ink(p.border),
		Panel: Style{Bg: RGB(p.panel)}, Chosen: Style{Fg: RGB(p.strong), Bg: RGB(p.chosen)},
		Good: ink(p.green), Warning: ink(p.amber), Bad: ink(p.red).Bold(), Caption: ink(p.teal).Bold(),

		Idle: ink(p.muted), Waiting: ink(p.amber), Inside: ink(p.green).Bold(), Leader: ink(p.green).Bold(),
		Down: ink(p.red), Paused: ink(p.violet), Token: ink(p.orange).Bold(),

		roles: [...]Style{
			engine.Asks: ink(p.blue), engine.Grants: ink(p.green), engine.Refuses: ink(p.red),
			engine.Reclaims: ink(p.violet), engine.Announces: ink(p.teal), engine.Token: ink(p.orange),
			engine.Probes: ink(p.muted),
		},
		series: [...]Style{ink(p.blue), ink(p.orange), ink(p.green), ink(p.violet), ink(p.teal), ink(p.red)},
	}
}
