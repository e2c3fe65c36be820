package plain

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// Encode appends bytes that are equal for two values exactly when their contents are. A nil slice or map equals an
// empty one.
func Encode[T any](to []byte, value *T) []byte { return encode(to, reflect.ValueOf(value).Elem(), 0) }

func encode(to []byte, v reflect.Value, depth int) []byte {
	checkDepth(v, depth)
	switch kind := v.Kind(); {
	case v.CanInt():
		return binary.AppendVarint(to, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(to, v.Uint())
	case v.CanFloat():
		return binary.AppendUvarint(to, math.Float64bits(v.Float()))
	case kind == reflect.Bool:
		return appendBool(to, v.Bool())
	case kind == reflect.String:
		return appendString(to, v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields is several times slower
			to = encode(to, v.Field(i), depth+1)
		}
		return to
	case kind == reflect.Slice, kind == reflect.Array:
		to = binary.AppendUvarint(to, uint64(v.Len()))
		for i := range v.Len() {
			to = encode(to, v.Index(i), depth+1)
		}
		return to
	case kind == reflect.Map:
		return encodeMap(to, v, depth+1)
	case kind == reflect.Pointer, kind == reflect.Interface:
		if to = appendBool(to, v.IsNil()); v.IsNil() {
			return to
		}
		if kind == reflect.Interface {
			to = appendString(to, v.Elem().Type().String())
		}
		return encode(to, v.Elem(), depth+1)
	default:
		panic(fmt.Sprintf("a node must be plain data, but it holds a %v", v.Type()))
	}
}

func encodeMap(to []byte, v reflect.Value, depth int) []byte {
	var entries [][]byte
	for key, value := range v.Seq2() {
		entries = append(entries, encode(encode(nil, key, depth), value, depth))
	}
	slices.SortFunc(entries, bytes.Compare)
	return append(binary.AppendUvarint(to, uint64(len(entries))), bytes.Join(entries, nil)...)
}

func appendBool(to []byte, b bool) []byte {
	if b {
		return append(to, 1)
	}
	return append(to, 0)
}

func appendString(to []byte, s string) []byte {
	return append(binary.AppendUvarint(to, uint64(len(s))), s...)
}
