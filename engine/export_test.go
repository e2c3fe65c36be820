package engine

import "testing"

// LowerLimits lets one test reach the limits on memory quickly.
func LowerLimits(t *testing.T, limit int) {
	waiting, detail := maxWaiting, maxDetail
	maxWaiting, maxDetail = limit, limit
	t.Cleanup(func() { maxWaiting, maxDetail = waiting, detail })
}
