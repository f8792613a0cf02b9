package data

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/memo"
)

// A Step leads into a map by Key or, if InList, into a list by Index.
type Step struct {
	Key    string
	Index  int
	InList bool
	// Turn, counted from 1, picks one layer's value where Key has several that apply in turn.
	Turn int32
}

// A Path leads from the top of a document to one of its values.
// Its methods never change the receiver, so paths can share a prefix.
type Path []Step

// Keys returns the path through the given map keys.
func Keys(keys ...string) Path { return Path(nil).Key(keys...) }

// Key returns p followed by map keys.
func (p Path) Key(keys ...string) Path {
	longer := append(make(Path, 0, len(p)+len(keys)), p...)
	for _, key := range keys {
		longer = append(longer, Step{Key: key})
	}
	return longer
}

// Index returns p followed by a list index.
func (p Path) Index(index int) Path {
	return append(slices.Clip(p), Step{Index: index, InList: true})
}

// InTurn returns p, which ends in a key, with that step's Turn.
func (p Path) InTurn(turn int) Path {
	picked := slices.Clone(p)
	picked[len(p)-1].Turn = int32(turn)
	return picked
}

// Join returns p followed by rest.
func (p Path) Join(rest Path) Path { return slices.Concat(p, rest) }

// Parent returns p, which must not be empty, without its last step.
func (p Path) Parent() Path { return p[:len(p)-1] }

// LastKey returns the key that ends p, or "" if p is empty or ends in an index.
func (p Path) LastKey() string {
	if len(p) == 0 {
		return ""
	}
	return p[len(p)-1].Key
}

// OutsideLists returns p up to its first list index.
func (p Path) OutsideLists() Path {
	if i := slices.IndexFunc(p, func(step Step) bool { return step.InList }); i >= 0 {
		return p[:i]
	}
	return p
}

// HasPrefix reports whether p is prefix or leads through it. A step with no Turn stands for every turn.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.EqualFunc(p[:len(prefix)], prefix, func(a, b Step) bool {
		if a.Turn == 0 || b.Turn == 0 {
			a.Turn = b.Turn
		}
		return a == b
	})
}

// Overlaps reports whether one of the two paths leads through the other.
func (p Path) Overlaps(other Path) bool { return p.HasPrefix(other) || other.HasPrefix(p) }

// Compare orders paths step by step, by key and then by index.
func (p Path) Compare(other Path) int {
	return slices.CompareFunc(p, other, func(a, b Step) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Index, b.Index)) })
}

// String writes p as users type it: addons.NAME.labels."example.com/team", args[0].
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		if step.InList {
			text.WriteString("[" + strconv.Itoa(step.Index) + "]")
			continue
		}
		if i > 0 {
			text.WriteByte('.')
		}
		if step.Key == "" || strings.ContainsFunc(step.Key, needsQuotes) {
			text.WriteString(strconv.Quote(step.Key))
		} else {
			text.WriteString(step.Key)
		}
	}
	return text.String()
}

func needsQuotes(r rune) bool { return strings.ContainsRune(`."[]=\ `, r) || !strconv.IsPrint(r) }

var stepPattern = memo.Regexp(`^(?:\.("(?:[^"\\]|\\.)*")|\.([^."\[\]]+)|\[(\d{1,9})\])`)

// ParsePath reads what [Path.String] writes.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := "." + text; rest != ""; {
		match := stepPattern().FindStringSubmatch(rest)
		switch {
		case match == nil:
			return nil, fmt.Errorf(`%q is not a path such as addons.NAME.labels."example.com/team"`, text)
		case match[1] != "":
			key, err := strconv.Unquote(match[1])
			if err != nil {
				return nil, fmt.Errorf("the key %s has an invalid escape", match[1])
			}
			path = path.Key(key)
		case match[2] != "":
			path = path.Key(match[2])
		default:
			index, _ := strconv.Atoi(match[3]) // at most nine digits
			path = path.Index(index)
		}
		rest = rest[len(match[0]):]
	}
	return path, nil
}
