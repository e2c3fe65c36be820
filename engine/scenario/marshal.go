package scenario

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/files"
)

// Save writes a setup as a scenario file, whole or not at all. Without overwrite, a file that is already there gives an
// error that is fs.ErrExist.
func Save(path string, setup *engine.Setup, overwrite bool) error {
	return files.Write(path, overwrite, func(w io.Writer) error {
		_, err := w.Write(Marshal(setup))
		return err
	})
}

// Marshal returns the scenario file that gives the same run as a setup. It leaves defaults out.
func Marshal(setup *engine.Setup) []byte {
	var out bytes.Buffer
	key := func(name, value string, differs bool) {
		if differs {
			fmt.Fprintf(&out, "%s: %s\n", name, value)
		}
	}
	plain := engine.NewSetup(setup.Algorithm, setup.Nodes)
	settings := changedSettings(setup.Settings, plain.Settings)
	sameSet := func(a, b engine.Set) bool { return slices.Equal(a.IDs(), b.IDs()) }
	key("title", quoted(setup.Title), setup.Title != "")
	lesson := cmp.Or(setup.Lesson, new(engine.Lesson))
	key("lesson", quoted(lesson.Summary), lesson.Summary != "")
	key("algorithm", setup.Algorithm.FullName(), true)
	key("nodes", nodesText(setup.Nodes), true)
	key("seed", strconv.FormatUint(setup.Seed, 10), true)
	key("until", setup.Until.String(), setup.Until != engine.Never)
	key("set", flowTable(settings), len(settings) > 0)
	key("clocks", nodeTable(setup.Clocks, func(c uint64) string { return strconv.FormatUint(c, 10) }), len(setup.Clocks) > 0)
	if !maps.EqualFunc(setup.Quorums, plain.Quorums, sameSet) {
		out.WriteString("quorums:\n")
		for _, id := range setup.Nodes {
			fmt.Fprintf(&out, "  %v: %s\n", id, flowList(setup.Quorums[id].IDs()))
		}
	}
	key("leader", strings.Replace(setup.Leader.String(), engine.Nobody.String(), "none", 1), setup.Leader != plain.Leader)
	key("tree", nodeTable(setup.Tree, engine.ID.String), !maps.Equal(setup.Tree, plain.Tree))
	key("resources", flowTable(namesOf(setup.Resources, resourceEntry)), setup.Resources[0].Name != "")
	writeScript(&out, "script", setup.Script)
	if lesson.Challenge != nil {
		out.WriteString(marshalChallenge(lesson.Challenge))
	}
	return out.Bytes()
}

func writeScript(out *bytes.Buffer, key string, script []engine.Action) {
	if len(script) == 0 {
		out.WriteString(key + ": []\n")
		return
	}
	out.WriteString(key + ":\n")
	for _, a := range script {
		out.WriteString("  - " + quoted(a.String()) + "\n")
		for _, text := range cueLines(a.Cue) {
			out.WriteString("  - " + quoted(text) + "\n")
		}
	}
}

// ChangedSettings returns the settings whose values differ from the algorithm's defaults, each as "NAME: VALUE".
func ChangedSettings(setup *engine.Setup) []string {
	return changedSettings(setup.Settings, setup.Algorithm.Defaults())
}

func changedSettings(settings, defaults *engine.Settings) (entries []string) {
	for _, setting := range settings.Declared() {
		if value := settings.Get(setting); value != defaults.Get(setting) {
			entries = append(entries, setting.Name+": "+value.Text)
		}
	}
	return entries
}

func nodesText(nodes []engine.ID) string {
	if slices.Equal(nodes, engine.Numbered(len(nodes))) {
		return strconv.Itoa(len(nodes))
	}
	return flowList(nodes)
}

func flowList(ids []engine.ID) string { return "[" + engine.Join(ids, ", ") + "]" }

func flowTable(entries []string) string { return "{" + strings.Join(entries, ", ") + "}" }

func nodeTable[V any](table map[engine.ID]V, text func(V) string) string {
	return flowTable(namesOf(slices.Sorted(maps.Keys(table)), func(id engine.ID) string { return id.String() + ": " + text(table[id]) }))
}

var (
	plainText = regexp.MustCompile(`^\pL[^#:\x{3000}\x{200b}]*$`)
	keyword   = regexp.MustCompile(`(?i)^(null|true|false|yes|no|on|off|y|n)$`)
	plainName = regexp.MustCompile(`^\pL[\pL\d_-]*$`)
)

func resourceEntry(r engine.Resource) string {
	name := r.Name
	if !plainName.MatchString(name) || keyword.MatchString(name) {
		name = strconv.Quote(name)
	}
	return name + ": " + r.Home.String()
}

// quoted returns text so that any YAML reader gives it back. Go's escapes are all YAML's too.
func quoted(text string) string {
	if plainText.MatchString(text) && !keyword.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
