package scenario

import (
	"slices"
	"strings"

	"conclave/engine"
)

// Complete returns the whole lines that a partly typed action could become with its last word finished.
func Complete(typed string, setup *engine.Setup) []string {
	start := strings.LastIndexAny(typed, " >→,|") + 1
	head, partial := typed[:start], strings.ToLower(typed[start:])
	var lines []string
	for _, word := range newParser(setup).nextWords(head) {
		if strings.HasPrefix(strings.ToLower(word), partial) {
			lines = append(lines, head+word)
		}
	}
	return lines
}

// nextWords returns what may follow the finished words of a line.
func (p *parser) nextWords(head string) []string {
	words := strings.Fields(strings.NewReplacer("->", " -> ", "→", " -> ").Replace(strings.ToLower(head)))
	verbs := verbNames(Forms(p.setup.Algorithm))
	switch {
	case len(words) == 0:
		return append(verbs, "at")
	case words[0] != "at":
	case len(words) == 1:
		return nil
	case len(words) == 2:
		return verbs
	default:
		words = words[2:]
	}
	if !slices.Contains(verbs, words[0]) {
		return nil
	}
	return p.nextArguments(engine.Verb(words[0]), words[1:])
}

func (p *parser) nextArguments(verb engine.Verb, given []string) []string {
	a, resources := p.setup.Algorithm, resourceNames(p.setup.Resources)
	nodes := namesOf(p.nodes.IDs(), engine.ID.String)
	others := slices.DeleteFunc(slices.Clone(nodes), func(id string) bool {
		return slices.Contains(listed(strings.ReplaceAll(strings.Join(given, " "), "|", " ")), id)
	})
	var byPosition [][]string
	switch verb {
	case engine.DoRequest:
		var atomic []string
		if a.Grouping != nil && !slices.Contains(given, atomicWord) {
			atomic = []string{atomicWord}
		}
		byPosition = [][]string{nodes, append(resources, atomic...), atomic}
	case engine.DoRelease:
		byPosition = [][]string{nodes, resources}
	case engine.DoFire:
		byPosition = [][]string{nodes, a.TimerNames(), resources}
	case engine.DoElect, engine.DoKill, engine.DoRevive, engine.DoPause, engine.DoResume:
		byPosition = [][]string{nodes}
	case engine.DoJoin:
		byPosition = [][]string{{min(p.nodes.Max()+1, engine.MaxID).String()}}
	case engine.DoDelay:
		if byPosition = [][]string{nodes}; slices.Contains(given, "->") {
			byPosition = [][]string{nodes, nil, others}
		}
	case engine.DoDeliver, engine.DoDrop, engine.DoDuplicate:
		byPosition = [][]string{namesOf(nodes, func(id string) string { return id + "->" }), nil, others, a.MessageNames()}
	case engine.DoPartition:
		return others
	case engine.DoSet:
		return settingWords(a, given)
	default:
	}
	if len(given) < len(byPosition) {
		return byPosition[len(given)]
	}
	return nil
}

func settingWords(a *engine.Algorithm, given []string) []string {
	settings := a.AllSettings()
	names := namesOf(settings, settingName)
	if len(given) == 0 {
		return names
	}
	if i := slices.Index(names, given[0]); i >= 0 && len(given) == 1 {
		return SettingValues(settings[i])
	}
	return nil
}

// SettingValues returns the values of a setting that are worth offering: its default and its words.
func SettingValues(s *engine.Setting) []string {
	if slices.Contains(s.Words, s.Default) {
		return s.Words
	}
	return append([]string{s.Default}, s.Words...)
}
