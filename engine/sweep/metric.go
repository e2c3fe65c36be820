package sweep

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"conclave/engine"
)

// Metric is something measured in each run, by its key in JSON.
type Metric string

// The metrics: those of engine.Stats, and the rounds.
const (
	Entries          Metric = "entries"
	MessagesPerEntry Metric = "messages_per_entry"
	Rounds           Metric = "rounds"
	MeanWait         Metric = "mean_wait"
	Elections        Metric = "elections"
	ElectionTime     Metric = "mean_election_time"
	ElectionMessages Metric = "mean_election_messages"
)

// Metrics lists them in the order of a table's columns.
var Metrics = []Metric{Entries, MessagesPerEntry, Rounds, MeanWait, Elections, ElectionTime, ElectionMessages}

var metricWords = map[Metric]struct{ title, heading, unit string }{
	Entries:          {"entries", "entries", ""},
	MessagesPerEntry: {"messages per entry", "messages", ""},
	Rounds:           {"rounds per request", "rounds", ""},
	MeanWait:         {"mean wait (s)", "wait (s)", " s"},
	Elections:        {"elections", "elections", ""},
	ElectionTime:     {"election time (s)", "time (s)", " s"},
	ElectionMessages: {"messages per election", "messages", ""},
}

// Title names the metric in full, with its unit.
func (m Metric) Title() string { return metricWords[m].title }

// Heading names the metric over a column.
func (m Metric) Heading() string { return metricWords[m].heading }

// Unit returns what follows a value in a sentence.
func (m Metric) Unit() string { return metricWords[m].unit }

// IsCount reports whether the metric counts what the others are means of.
func (m Metric) IsCount() bool { return m == Entries || m == Elections }

// sample is what one run measured. A mean of nothing is left out.
type sample map[Metric]float64

func sampleOf(stats engine.Stats) sample {
	s := sample{}
	for metric, count := range map[Metric]*int64{Entries: stats.Entries, Elections: stats.Elections} {
		if count != nil {
			s[metric] = float64(*count)
		}
	}
	for metric, mean := range map[Metric]*float64{
		MessagesPerEntry: stats.MessagesPerEntry, MeanWait: stats.MeanWait,
		ElectionTime: stats.MeanElectionTime, ElectionMessages: stats.MeanElectionMessages,
	} {
		if mean != nil {
			s[metric] = *mean
		}
	}
	return s
}

// since returns what was measured between an earlier moment of the run and this one.
func (s sample) since(earlier sample) sample {
	now, before := s[Entries]+s[Elections], earlier[Entries]+earlier[Elections]
	slice := sample{}
	for metric, value := range s {
		if metric.IsCount() {
			slice[metric] = now - before
		} else if now > before {
			slice[metric] = (value*now - earlier[metric]*before) / (now - before)
		}
	}
	return slice
}

// Estimate is a mean with its 95% confidence interval, Mean ± CI95.
type Estimate struct {
	Mean    float64
	CI95    float64
	Samples int // an interval needs two
}

// estimate applies Student's t to the samples that have the metric.
func estimate(metric Metric, samples []sample) Estimate {
	var values []float64
	for _, s := range samples {
		if value, measured := s[metric]; measured {
			values = append(values, value)
		}
	}
	e := Estimate{Samples: len(values)}
	switch n := float64(len(values)); {
	case n == 1:
		e.Mean = values[0]
	case n > 1:
		mean, deviation := stat.MeanStdDev(values, nil)
		t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
		e.Mean, e.CI95 = mean, t*stat.StdErr(deviation, n)
	}
	return e.rounded()
}

// rounded keeps nine decimals, and so drops the last bits, in which processors differ.
func (e Estimate) rounded() Estimate {
	const scale = 1e9
	e.Mean, e.CI95 = math.Round(e.Mean*scale)/scale, math.Round(e.CI95*scale)/scale
	return e
}
