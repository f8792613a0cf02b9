package diag

import "testing"

func TestSourcesAreUTF8(t *testing.T) {
	for _, raw := range []string{"aé", "\uFEFFaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		if text := string(NewSource("f", []byte(raw)).Text); text != "aé" {
			t.Errorf("%q was read as %q", raw, text)
		}
	}
}

func TestPositionsCountCharacters(t *testing.T) {
	source := NewSource("f", []byte("éa\r\n\nb"))
	for offset, want := range map[int]Position{0: {1, 1}, 2: {1, 2}, 5: {2, 1}, 6: {3, 1}, 99: {3, 2}} {
		if got := source.Position(offset); got != want {
			t.Errorf("offset %d is at %v, want %v", offset, got, want)
		}
	}
	for number, want := range map[int]string{1: "éa", 2: "", 3: "b", 4: ""} {
		if line := source.Line(number); string(source.Text[line.Start:line.End]) != want {
			t.Errorf("line %d is %v, want %q", number, line, want)
		}
	}
}
