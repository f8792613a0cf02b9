package data

// DropNulls deletes the null fields of all maps in a value that the caller made.
func DropNulls(value any) {
	for _, item := range Get[[]any](value) {
		DropNulls(item)
	}
	fields := Get[Map](value)
	for key, field := range fields {
		if field == nil {
			delete(fields, key)
		}
		DropNulls(field)
	}
}
