// Package protocol holds the parts of the Language Server Protocol 3.17 that
// addgen uses, and converts its positions and URIs.
package protocol

// A Position counts lines, and UTF-16 code units in a line, from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// A Range excludes its end.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Touches reports whether the ranges overlap or meet, as a cursor meets the word before it.
func (r Range) Touches(other Range) bool {
	return !r.End.before(other.Start) && !other.End.before(r.Start)
}

func (p Position) before(other Position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Character < other.Character
}

// A Location is a range of a document.
type Location struct {
	URI   URI   `json:"uri"`
	Range Range `json:"range"`
}

// A TextEdit replaces a range.
type TextEdit struct {
	Range   Range  `json:"range"`
	NewText string `json:"newText"`
}

// InitializeParams is what a client says of itself.
type InitializeParams struct {
	RootURI          URI               `json:"rootUri"`
	WorkspaceFolders []WorkspaceFolder `json:"workspaceFolders"`
	Capabilities     struct {
		Workspace struct {
			DidChangeWatchedFiles struct {
				DynamicRegistration bool `json:"dynamicRegistration"`
			} `json:"didChangeWatchedFiles"`
		} `json:"workspace"`
		TextDocument struct {
			Hover struct {
				ContentFormat []MarkupKind `json:"contentFormat"`
			} `json:"hover"`
		} `json:"textDocument"`
	} `json:"capabilities"`
}

// A WorkspaceFolder is a directory that the editor has open.
type WorkspaceFolder struct {
	URI URI `json:"uri"`
}

// FoldersParams tells of a change to the workspace's folders.
type FoldersParams struct {
	Event struct {
		Added   []WorkspaceFolder `json:"added"`
		Removed []WorkspaceFolder `json:"removed"`
	} `json:"event"`
}

// A Document names a text document. Only opening gives its Text, and only that and changing its Version.
type Document struct {
	URI     URI    `json:"uri"`
	Version int    `json:"version"`
	Text    string `json:"text"`
}

// DocumentParams joins the parameters of the textDocument methods, each of which fills in its own.
type DocumentParams struct {
	TextDocument   Document `json:"textDocument"`
	ContentChanges []Change `json:"contentChanges"`
	Position       Position `json:"position"`
	Range          Range    `json:"range"`
	Context        struct {
		Only []string `json:"only"`
	} `json:"context"`
}

// A Change replaces a range or, without one, the whole text.
type Change struct {
	Range *Range `json:"range,omitempty"`
	Text  string `json:"text"`
}

// Severity ranks a diagnostic.
type Severity int

// The severities.
const (
	Error Severity = iota + 1
	Warning
	Information
)

// A Diagnostic is a problem as an editor shows it.
type Diagnostic struct {
	Range    Range     `json:"range"`
	Severity Severity  `json:"severity"`
	Code     string    `json:"code,omitempty"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []Related `json:"relatedInformation,omitempty"`
}

// Related points at a second place that explains a diagnostic.
type Related struct {
	Location Location `json:"location"`
	Message  string   `json:"message"`
}

// PublishParams replaces all diagnostics of a document.
type PublishParams struct {
	URI URI `json:"uri"`
	// Version is nil unless the document is open.
	Version     *int         `json:"version,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics"`
}

// QuickFix is the kind of a code action that repairs a diagnostic.
const QuickFix = "quickfix"

// A CodeAction offers an edit.
type CodeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []Diagnostic  `json:"diagnostics"`
	IsPreferred bool          `json:"isPreferred"`
	Edit        WorkspaceEdit `json:"edit"`
}

// A WorkspaceEdit holds edits by document.
type WorkspaceEdit struct {
	Changes map[URI][]TextEdit `json:"changes"`
}

// ItemKind picks a completion's icon.
type ItemKind int

// The kinds of completion that addgen offers.
const (
	ModuleItem   ItemKind = 9
	PropertyItem ItemKind = 10
	ValueItem    ItemKind = 12
	FileItem     ItemKind = 17
	FolderItem   ItemKind = 19
)

// A CompletionItem is one proposal.
type CompletionItem struct {
	Label         string   `json:"label"`
	Kind          ItemKind `json:"kind"`
	Detail        string   `json:"detail,omitempty"`
	Documentation string   `json:"documentation,omitempty"`
	SortText      string   `json:"sortText"`
	FilterText    string   `json:"filterText"`
	TextEdit      TextEdit `json:"textEdit"`
}

// A CompletionList is the answer to a completion request.
type CompletionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []CompletionItem `json:"items"`
}

// MarkupKind is the language of a hover text.
type MarkupKind string

// The kinds of markup.
const (
	PlainText MarkupKind = "plaintext"
	Markdown  MarkupKind = "markdown"
)

// Markup is text in a language.
type Markup struct {
	Kind  MarkupKind `json:"kind"`
	Value string     `json:"value"`
}

// A Hover describes a range.
type Hover struct {
	Contents Markup `json:"contents"`
	Range    Range  `json:"range"`
}

// The error codes that the protocol adds to those of JSON-RPC.
const (
	CodeNotInitialized = -32002
	CodeCancelled      = -32800
)
