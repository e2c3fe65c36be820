package plain

import "reflect"

// Replace passes every value of type E within *value through a function, in place. The order of the calls is not fixed.
func Replace[T, E any](value *T, through func(E) E) {
	replace(reflect.ValueOf(value).Elem(), through, 0)
}

func replace[E any](v reflect.Value, through func(E) E, depth int) {
	checkDepth(v, depth)
	replaced := func(v reflect.Value) reflect.Value {
		duplicate := copyOf(v, depth)
		replace(duplicate, through, depth+1)
		return duplicate
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[E]():
		place := v.Addr().Interface().(*E)
		*place = through(*place)
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields is several times slower
			replace(settable(v.Field(i)), through, depth+1)
		}
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range v.Len() {
			replace(v.Index(i), through, depth+1)
		}
	case kind == reflect.Pointer && !v.IsNil():
		replace(v.Elem(), through, depth+1)
	case kind == reflect.Interface && !v.IsNil():
		v.Set(replaced(v.Elem()))
	case kind == reflect.Map:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			entries.SetMapIndex(replaced(key), replaced(value))
		}
		v.Set(entries)
	}
}
