package credential

import (
	"iter"
	"slices"
	"strings"
)

// passwordFlags has the programs that take a password after a flag whose name does not say so.
var passwordFlags = map[string]string{
	"mysql": "-p", "mysqladmin": "-p", "mysqlcheck": "-p", "mysqldump": "-p", "mysqlimport": "-p", "mysqlsh": "-p",
	"mariadb": "-p", "mariadb-admin": "-p", "mariadb-dump": "-p",
	"mongo": "-p", "mongosh": "-p", "mongodump": "-p", "mongorestore": "-p", "cqlsh": "-p", "sqlcmd": "-P",
	"redis-cli": "-a", "valkey-cli": "-a", "ldapadd": "-w", "ldapmodify": "-w", "ldapsearch": "-w", "curl": "-u",
	"sshpass": "-p", "login": "-p", // the login of docker, helm and the like
}

// A command follows the words of a command line.
type command struct{ program, previous string }

// next returns the end of a word that is a password, or "".
func (c *command) next(word string) (password string) {
	flag, previous := passwordFlags[c.program], c.previous
	c.previous = word
	program := word[strings.LastIndexAny(word, "/(`;|&")+1:]
	_, isProgram := passwordFlags[program]
	switch {
	case flag != "" && strings.HasPrefix(word, flag):
		password = word[len(flag):]
	case flag != "" && (previous == flag || previous == "--user" && flag == "-u") && !strings.HasPrefix(word, "-"):
		// After a space, MySQL's clients take the word for a database.
		if !strings.HasPrefix(c.program, "mysql") && !strings.HasPrefix(c.program, "mariadb") {
			password = word
		}
	// After a flag other than a shell's -c, such a name is that of a host.
	case isProgram && !strings.Contains(word, "://") && (FlagBefore(previous, word) == "" || previous == "--" || strings.HasSuffix(previous, "c")):
		c.program = program
	}
	// The -p of the ssh that sshpass runs is a port.
	if strings.HasSuffix(word, ";") || slices.Contains([]string{"|", "||", "&&", "ssh"}, word) {
		c.program = ""
	}
	if flag == "-u" {
		_, password, _ = strings.Cut(password, ":")
	}
	return password
}

// PasswordAt returns the password that a container's argument gives its program, as in `mysql -pPASSWORD`, or "".
// It takes the container's command, if the list is its args, and the list up to that argument.
func PasswordAt[Word any](before, list []Word, textOf func(Word) string) (password string) {
	const longest = 32 // keeps a long list from taking quadratic time
	var c command
	for _, word := range slices.Concat(before[:min(len(before), longest)], list[max(0, len(list)-longest):]) {
		password = c.next(textOf(word))
	}
	return password
}

// passwordsIn yields the same for a script.
func passwordsIn(script string) iter.Seq[setting] {
	return func(yield func(setting) bool) {
		var c command
		end := 0
		for word := range strings.FieldsSeq(script) {
			gap := strings.Index(script[end:], word)
			if strings.Contains(script[end:end+gap], "\n") && c.previous != `\` {
				c = command{}
			}
			end += gap + len(word)
			password := c.next(strings.TrimLeft(word, `"'`))
			isVariable := strings.IndexAny(strings.TrimPrefix(password, `"`), `$\`) == 0
			if value := strings.Trim(password, `"'`); value != "" && !isVariable && !yield(setting{"password", value, end - len(password)}) {
				return
			}
		}
	}
}
