package themes

import "conclave/engine"

// The themes. Those with colour paint their own background, so they look the same in any terminal.
var (
	Dark = palette{
		ground: 0x14161f, panel: 0x232838, chosen: 0x263358,
		text: 0xd5d9e6, strong: 0xffffff, muted: 0x9aa2ba, faint: 0x4a5270, border: 0x4a5270,
		blue: 0x7ab4ff, green: 0x6fdc8c, amber: 0xffc65c, red: 0xff7a88, violet: 0xcda0ff, teal: 0x5fd9d9, orange: 0xffa066,
	}.theme("dark")

	// Light is for projectors.
	Light = palette{
		ground: 0xffffff, panel: 0xeef1f7, chosen: 0xd9e6ff,
		text: 0x1f2433, strong: 0x000000, muted: 0x565e75, faint: 0x9ca4b8, border: 0x8d96ac,
		blue: 0x0b57d0, green: 0x0a7331, amber: 0x8f5600, red: 0xc4162a, violet: 0x7a2fc4, teal: 0x006d77, orange: 0xb04200,
	}.theme("light")

	// Contrast follows Okabe and Ito's colour-blind-safe hues: good against bad is blue against orange.
	Contrast = palette{
		ground: 0x000000, panel: 0x1a1a1a, chosen: 0x262626,
		text: 0xffffff, strong: 0xffffff, muted: 0xd0d0d0, faint: 0x858585, border: 0xb0b0b0,
		blue: 0xffffff, green: 0x6cc4f5, amber: 0xf0e442, red: 0xff9a52, violet: 0xeba0ca, teal: 0x3fd6ab, orange: 0xf5b830,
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
