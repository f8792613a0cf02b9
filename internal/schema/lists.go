package schema

// AddsUp reports whether the lists of several layers are joined: the field is marked @merge or @flags.
func (t *Type) AddsUp() bool { return t.has("merge") || t.HoldsFlags() }

// HoldsFlags reports whether the field is marked @flags, as a list of a program's arguments.
func (t *Type) HoldsFlags() bool { return t.has("flags") }
