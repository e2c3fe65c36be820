package check

import (
	"syscall"
	"unsafe"
)

// preferHugePages asks for large pages under a table that is read at random, which spares most of the misses in the
// processor's cache of addresses. It is only advice, so a refusal changes nothing.
func preferHugePages(table []uint32) {
	const worthwhile = 4 << 20
	if bytes := 4 * len(table); bytes >= worthwhile {
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), bytes), syscall.MADV_HUGEPAGE)
	}
}
