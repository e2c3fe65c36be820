package tui

import (
	"fmt"
	"reflect"

	tea "charm.land/bubbletea/v2"

	"conclave/themes"
	"conclave/tui/canvas"
)

// Teacher is the live screen with a class watching.
type Teacher struct {
	*Model
	class      Class
	attendance Attendance
	published  *Broadcast
}

// NewTeacher returns a model that publishes what it shows. The options must have a run.
func NewTeacher(options Options, class Class) *Teacher {
	options.MaySuspend = false // the class would freeze too
	t := &Teacher{Model: New(options), class: class}
	t.classRow = t.row
	t.effects[Invite] = effect{do: func(m *Model) { m.open(&invitationCard{class.Invitation()}) }}
	if flag := class.Invitation().ToOpen; flag != "" {
		t.tell(howToOpen(flag))
	}
	t.publish()
	t.awaitAttendance()
	return t
}

func howToOpen(flag string) string {
	return "Only this machine can join. To let the class in, start again with " + flag
}

// Update implements tea.Model.
func (t *Teacher) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	_, command := t.Model.Update(msg)
	t.countVotes()
	t.publish()
	return t, command
}

func (t *Teacher) publish() {
	b := &Broadcast{t.line.Bookmark(), shown{player: t.player, glide: t.glide, pace: t.preferences.Pace, look: t.look(), question: t.question(), words: t.challengeWords()}}
	if old := t.published; old == nil || !old.mark.Equal(b.mark) || !reflect.DeepEqual(old.shown, b.shown) {
		t.published = b
		t.class.Publish(b)
	}
}

func (t *Teacher) awaitAttendance() {
	t.later(func() tea.Msg {
		attendance, open := t.class.Attendance()
		if !open {
			return nil
		}
		return report(func(*Model) {
			t.attendance = attendance
			t.awaitAttendance()
		})
	})
}

func (t *Teacher) row() []piece {
	theme, invitation, a := t.theme, t.class.Invitation(), t.attendance
	invite := func() { t.do(Invite) }
	pieces := []piece{
		{spans: words(invitation.Commands[0], theme.Strong), rank: 1, click: invite},
		{spans: append(words("code ", theme.Muted), words(invitation.Code, theme.Accent)...), click: invite},
	}
	if invitation.ToOpen != "" {
		pieces = append(pieces, piece{spans: words("this machine only", theme.Warning), rank: 3, click: invite})
	}
	if a.LookingBack > 0 {
		pieces = append(pieces, piece{spans: words(fmt.Sprint(a.LookingBack, " looking back"), theme.Muted), rank: 5, right: true})
	}
	if a.Forked > 0 {
		pieces = append(pieces, piece{spans: words(fmt.Sprint(a.Forked, " on a copy"), theme.Muted), rank: 4, right: true})
	}
	pieces = append(pieces, t.turnout()...)
	return append(pieces, piece{spans: words(fmt.Sprint(a.Watching, " watching"), theme.Strong), rank: 2, right: true})
}

// invitationCard shows all that there is to know about joining.
type invitationCard struct{ Invitation }

func (i *invitationCard) draw(m *Model, c canvas.Canvas) {
	const labelWidth, mostCommands = 11, 6
	type line struct {
		label, text string
		style       themes.Style
	}
	t, label := m.theme, "Run"
	lines := []line{{}}
	for _, command := range i.Commands[:min(len(i.Commands), mostCommands)] {
		lines, label = append(lines, line{label, command, t.Strong}), "or"
	}
	lines = append(lines, line{}, line{"Join code", i.Code, t.Accent}, line{}, line{"Host key", i.Fingerprint, t.Text}, line{})
	if i.ToOpen != "" {
		for _, text := range canvas.Wrap(howToOpen(i.ToOpen), len(i.Fingerprint)) {
			lines = append(lines, line{"", text, t.Warning})
		}
	}
	inside := m.window(c, "Join the class", labelWidth+len(i.Fingerprint), len(lines))
	for y, l := range lines {
		inside.Text(0, y, l.label, t.Muted)
		inside.Text(labelWidth, y, l.text, l.style)
	}
}

func (i *invitationCard) handle(m *Model, command Command, msg tea.Msg) {
	if _, pressed := msg.(tea.KeyPressMsg); pressed || command != "" {
		m.close(i)
	}
}

func (*invitationCard) hints(*Model) []hint { return []hint{hintOf("close", Cancel)} }
