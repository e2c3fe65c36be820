package paper

import (
	"math"
	"slices"

	"conclave/engine/sweep"
)

// Question asks, for each value of an axis, which row has the least of a metric.
type Question struct {
	Asks  string
	For   string
	Least []sweep.Metric // each decides among the rows that are as good by those before it
	Where Where
}

// Answer holds the best row for each value of a question's axis at which some row is not overloaded.
type Answer struct {
	Question
	Best *sweep.Results
}

// asGood is how far above the least a value may be and still count as equal to it.
const asGood = 1.03

// Answer answers each question. Of rows that are as good as each other the first wins, so the smallest settings do.
func (e *Experiment) Answer(results *sweep.Results) (answers []Answer) {
	if !results.Complete() {
		return nil
	}
	for _, q := range e.Questions {
		best := *results
		best.Rows = nil
		for _, value := range results.Axes[results.Axis(q.For)].Values {
			if row := q.best(results.Where(q.Where).Where(Where{q.For: {value}}).Rows); row != nil {
				best.Rows = append(best.Rows, row)
			}
		}
		answers = append(answers, Answer{q, &best})
	}
	return answers
}

func (q Question) best(rows []*sweep.Row) *sweep.Row {
	rows = slices.DeleteFunc(rows, func(row *sweep.Row) bool { return row.Overloaded || len(row.Failures) > 0 })
	if len(rows) == 0 {
		return nil
	}
	for _, metric := range q.Least {
		least := math.Inf(1)
		for _, row := range rows {
			least = min(least, row.Estimates[metric].Mean)
		}
		rows = slices.DeleteFunc(rows, func(row *sweep.Row) bool { return row.Estimates[metric].Mean > least*asGood })
	}
	return rows[0]
}

// Fields returns the findings and the answers as keys for JSON.
func (e *Experiment) Fields(results *sweep.Results) []sweep.Field {
	type answer struct {
		Question string         `json:"question"`
		Best     []sweep.Record `json:"best"`
	}
	fields := []sweep.Field{{Key: "method", Value: e.Method}, {Key: "claims", Value: e.Judge(results)}}
	var answers []answer
	for _, a := range e.Answer(results) {
		var records []sweep.Record
		for _, row := range a.Best.Rows {
			records = append(records, results.Record(row))
		}
		answers = append(answers, answer{a.Asks, records})
	}
	if len(answers) > 0 {
		fields = append(fields, sweep.Field{Key: "answers", Value: answers})
	}
	return fields
}
