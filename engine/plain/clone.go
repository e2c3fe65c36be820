// Package plain copies and encodes plain data of any type, unexported fields included, so that an algorithm's author
// writes neither.
package plain

import (
	"fmt"
	"reflect"
	"sync"
)

// maxDepth is far deeper than any node's state. Data that goes deeper refers to itself.
const maxDepth = 200

// Clone returns a copy of *from that shares no pointer, slice or map with it.
func Clone[T any](from *T) *T {
	to := *from
	unshare(reflect.ValueOf(&to).Elem(), 0)
	return &to
}

// unshare replaces everything that v refers to with a copy.
func unshare(v reflect.Value, depth int) {
	if v.Kind() != reflect.Struct && isFlat(v.Type()) {
		return
	}
	checkDepth(v, depth)
	switch v.Kind() {
	case reflect.Struct:
		for _, i := range deepFields(v.Type()) {
			if field := v.Field(i); field.Kind() != reflect.Slice || !field.IsNil() {
				unshare(settable(field), depth+1)
			}
		}
	case reflect.Slice:
		if v.Len() == 0 {
			v.SetZero()
			return
		}
		elements := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(elements, v)
		v.Set(elements)
		fallthrough
	case reflect.Array:
		if !isFlat(v.Type().Elem()) {
			for i := range v.Len() {
				unshare(v.Index(i), depth+1)
			}
		}
	default:
		if !v.IsNil() {
			v.Set(copyReferred(v, depth+1))
		}
	}
}

// settable goes through a field's address, which lifts the ban on setting unexported ones.
func settable(field reflect.Value) reflect.Value {
	if field.CanSet() {
		return field
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// copyReferred copies a pointer's, interface's or map's content.
func copyReferred(v reflect.Value, depth int) reflect.Value {
	switch v.Kind() {
	case reflect.Pointer:
		return copyOf(v.Elem(), depth).Addr()
	case reflect.Interface:
		return copyOf(v.Elem(), depth)
	default:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			entries.SetMapIndex(key, copyOf(value, depth))
		}
		return entries
	}
}

func copyOf(v reflect.Value, depth int) reflect.Value {
	duplicate := reflect.New(v.Type()).Elem()
	duplicate.Set(v)
	unshare(duplicate, depth)
	return duplicate
}

var deepFieldsOf sync.Map // reflect.Type to []int

// deepFields returns the positions of a struct's fields that assignment does not copy whole.
func deepFields(t reflect.Type) []int {
	if known, found := deepFieldsOf.Load(t); found {
		return known.([]int)
	}
	var deep []int
	for field := range t.Fields() {
		if !isFlat(field.Type) {
			deep = append(deep, field.Index[0])
		}
	}
	deepFieldsOf.Store(t, deep)
	return deep
}

// isFlat reports whether assignment copies all of a value of the type.
func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return false
	case reflect.Chan, reflect.Func, reflect.UnsafePointer:
		panic(fmt.Sprintf("a node must be plain data, but it holds a %v", t))
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		return len(deepFields(t)) == 0
	default:
		return true
	}
}

func checkDepth(v reflect.Value, depth int) {
	if depth > maxDepth {
		panic(fmt.Sprintf("a node must be plain data, but its %v refers to itself", v.Type()))
	}
}
