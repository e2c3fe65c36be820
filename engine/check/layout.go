package check

import "math/bits"

// layout packs a row into a key of a few words. Each bit of each column has its own bit of the key, and a column that
// outgrows its bits gets the next free one, so the keys already stored stay good.
type layout struct {
	words  int
	bits   []change   // for each bit of the key, the bit of the row that it stands for
	places [][]int    // for each column, the bit of the key that stands for each of its own
	codes  [][]uint64 // for each column and value, the key of a row that holds nothing else
}

// fit makes room for all the values that a model knows.
func (l *layout) fit(m *model, meter *meter) error {
	for column := range m.width() {
		if column == len(l.places) {
			l.places, l.codes = append(l.places, nil), append(l.codes, nil)
		}
		for 1<<len(l.places[column]) < m.values(column) {
			l.bits = append(l.bits, change{int32(column), 1 << len(l.places[column])})
			l.places[column] = append(l.places[column], len(l.bits)-1)
		}
	}
	l.words = max(1, (len(l.bits)+63)/64)
	for column, places := range l.places {
		if len(l.codes[column]) != l.words<<len(places) {
			if err := meter.reserve(8 * int64(l.words) << len(places)); err != nil {
				return err
			}
			l.codes[column] = codesFor(places, l.words)
		}
	}
	return nil
}

func codesFor(places []int, words int) []uint64 {
	codes := make([]uint64, words, words<<len(places))
	for _, place := range places {
		half := len(codes)
		codes = append(codes, codes...)
		for i := half + place/64; i < len(codes); i += words {
			codes[i] |= 1 << (place % 64)
		}
	}
	return codes
}

// apply makes changes to a key.
func (l *layout) apply(key []uint64, changes []change) {
	for _, ch := range changes {
		code := l.codes[ch.column][int(ch.flip)*len(key):]
		for i := range key {
			key[i] ^= code[i]
		}
	}
}

func (l *layout) pack(state row) []uint64 {
	key := make([]uint64, l.words)
	for column, value := range state {
		l.apply(key, []change{{int32(column), value}})
	}
	return key
}

// unpack turns the row of one key into that of another, and copies the key. Neighbours in a search differ little.
func (l *layout) unpack(state row, from, to []uint64) {
	for i, word := range to {
		for differ := from[i] ^ word; differ != 0; differ &= differ - 1 {
			bit := l.bits[i*64+bits.TrailingZeros64(differ)]
			state[bit.column] ^= bit.flip
		}
		from[i] = word
	}
}
