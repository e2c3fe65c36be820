package sweep

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"conclave/engine/scenario"
)

// Field is one key of a row in JSON, and one column in CSV.
type Field struct {
	Key   string
	Value any // a string, a bool, a number, or nil where nothing could be measured
}

// Record is a row's fields, in order.
type Record []Field

// Record returns a row as it is written out, but for its failures.
func (r *Results) Record(row *Row) Record {
	record := Record{{"algorithm", row.Setup.Algorithm.FullName()}}
	if !strings.EqualFold(row.Target, row.Setup.Algorithm.FullName()) {
		record = append(record, Field{"target", scenario.Clean(row.Target)})
	}
	record = append(record, Field{NodesAxis, len(row.Setup.Nodes)})
	for i, axis := range r.Axes {
		if axis.Name != NodesAxis && row.At[i] != "" {
			record = append(record, Field{axis.Name, typed(row.At[i])})
		}
	}
	for _, derived := range row.Derived {
		record = append(record, Field{derived.Name, typed(derived.Value)})
	}
	record = append(record, Field{"seeds", row.Runs})
	for _, metric := range Metrics {
		if e, applies := row.Estimates[metric]; applies {
			record = append(record, Field{string(metric), given(e.Mean, e.Samples > 0)}, Field{string(metric) + "_ci95", given(e.CI95, e.Samples > 1)})
		}
	}
	if row.MostRounds > 0 {
		record = append(record, Field{"most_rounds", row.MostRounds})
	}
	if _, waits := row.Estimates[MeanWait]; waits {
		record = append(record, Field{"overloaded", row.Overloaded})
	}
	return append(record, Field{"violating_runs", row.FailedRuns()})
}

func given(value float64, known bool) any {
	if !known {
		return nil
	}
	return value
}

func typed(text string) any {
	if n, numeric := number(text); numeric {
		return n
	}
	if text == "true" || text == "false" {
		return text == "true"
	}
	return text
}

// MarshalJSON writes the record as an object with its keys in order.
func (r Record) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	out.WriteByte('{')
	for i, field := range r {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString(strconv.Quote(field.Key) + ":")
		if err := encoder.Encode(field.Value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

// WriteJSON writes {"rows": [...]}, with a record for each row and any further keys.
func (r *Results) WriteJSON(w io.Writer, recordOf func(*Row) Record, more ...Field) error {
	rows := make([]Record, len(r.Rows))
	for i, row := range r.Rows {
		rows[i] = append(recordOf(row), Field{"violations", append([]Failure{}, row.Failures...)})
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(append(Record{{"rows", rows}, {"complete", r.Complete()}}, more...))
}

// WriteCSV writes a heading, then a record for each row.
func (r *Results) WriteCSV(w io.Writer, recordOf func(*Row) Record) error {
	records := make([]Record, len(r.Rows))
	for i, row := range r.Rows {
		records[i] = recordOf(row)
	}
	keys := columnsOf(records)
	lines := [][]string{keys}
	for _, record := range records {
		cells := make([]string, len(keys))
		for _, field := range record {
			cells[slices.Index(keys, field.Key)] = cell(field.Value)
		}
		lines = append(lines, cells)
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// columnsOf merges the records' keys, each new one just after the key that it follows in its own record.
func columnsOf(records []Record) []string {
	keys := []string{"algorithm"}
	for _, record := range records {
		next := 0
		for _, field := range record {
			if !slices.Contains(keys, field.Key) {
				keys = slices.Insert(keys, next, field.Key)
			}
			next = slices.Index(keys, field.Key) + 1
		}
	}
	return keys
}

func cell(value any) string {
	switch value := value.(type) {
	case string:
		// A spreadsheet would run text that starts like a formula.
		if strings.IndexAny(strings.TrimSpace(value), "=+-@") == 0 {
			return "'" + value
		}
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case int:
		return strconv.Itoa(value)
	case bool:
		return strconv.FormatBool(value)
	default:
		return ""
	}
}
