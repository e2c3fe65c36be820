package engine

import (
	"strings"
	"testing"
)

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		setting     *Setting
		typed, want string
	}{
		{DelaySetting, " 0.50 ", "0.5"},
		{DelaySetting, "1 .. 2.5", "1..2.5"},
		{DelaySetting, "EXP: 2", "exp:2"},
		{DelaySetting, "0.000001", "0.000001"},
		{FIFOSetting, "False", "false"},
		{FIFOSetting, "on", "true"},
		{ThinkSetting, "OFF", "off"},
		{MTTFSetting, "1e4", "10000"},
		{LossSetting, ".25", "0.25"},
	} {
		if got, err := c.setting.Parse(c.typed); err != nil || got.Text != c.want {
			t.Errorf("%s=%q gave %q, %v; want %q", c.setting.Name, c.typed, got, err, c.want)
		}
	}
}

func TestBadSettingsNameTheCause(t *testing.T) {
	count := &Setting{Name: "g", Type: Count}
	for _, c := range []struct {
		setting     *Setting
		typed, want string
	}{
		{DelaySetting, "1,5", "decimal point"},
		{DelaySetting, "3..1", "3 is above 1"},
		{DelaySetting, "-1", "below 0"},
		{DelaySetting, "nan", "not a number"},
		{HoldSetting, "1e999", "above the limit"},
		{HoldSetting, "1e-9", "smallest step"},
		{ThinkSetting, "0", "above 0 or off"},
		{LossSetting, "1.5", "from 0 to 1"},
		{ClockSetting, "event", `did you mean "events"`},
		{count, "2.7", "whole number"},
	} {
		if _, err := c.setting.Parse(c.typed); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%q gave %v; want %q", c.setting.Name, c.typed, err, c.want)
		}
	}
}
