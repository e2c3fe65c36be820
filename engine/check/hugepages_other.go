//go:build !linux

package check

func preferHugePages([]uint32) {}
