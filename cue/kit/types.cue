// Package kit holds the types and helpers that addons share.
package kit

// An @expect attribute words a pattern for error messages.

#DNSLabel: =~"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$" @expect("a name of at most 63 lower-case letters, digits and inner hyphens")

#DNSSubdomain: =~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$" & !~"^.{254}" @expect("a name of at most 253 lower-case letters, digits, inner hyphens and dots")

#LabelKey: =~"^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$" @expect("a label's name, such as env or example.com/team")

#LabelValue: =~"^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$" @expect("at most 63 letters, digits and inner hyphens, underscores or dots")

#AbsolutePath: =~"^/[^:\\n]*$" & !~"/\\.\\.(/|$)" @expect("an absolute path with no colon and no .. in it")

#URL: =~"^https?://[^\\s/?#]+([/?#]\\S*)?$" @expect("a URL that starts with http:// or https:// and has no spaces")

#Text: !="" & string @expect("a string that is not empty")
