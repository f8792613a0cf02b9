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
	case isProgram && !strings.Contains(word, "://") && (flagBefore(previous, word) == "" || previous == "--" || strings.HasSuffix(previous, "c")):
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

// Password is the name of a value that only its place shows to be one, as in `mysql -pPASSWORD`.
const Password = "password"

// Argument returns the flag that an argument gives a value, and that value; or else "" and the whole argument.
// It takes the container's command, if the argument is one of its args, and the earlier items of the argument's list.
func Argument[Word any](before, earlier []Word, argument string, textOf func(Word) string) (name, value string) {
	const longest = 32 // keeps a long list from taking quadratic time
	var c command
	for _, word := range slices.Concat(before[:min(len(before), longest)], earlier[max(0, len(earlier)-longest):]) {
		c.next(textOf(word))
	}
	flag := flagBefore(c.previous, argument)
	if password := c.next(argument); password != "" {
		return Password, password
	}
	// What starts as --flag=value is a flag of its own, unless it follows one that takes a credential.
	if name, rest, hasValue := strings.Cut(argument, "="); hasValue && flagBefore(name, "") != "" && !Named(flag) {
		return name, rest
	}
	return flag, argument
}

// flagBefore returns the flag that an argument is the value of, given the one before it, or "".
func flagBefore(previous, argument string) string {
	if strings.HasPrefix(previous, "-") && !strings.ContainsAny(previous, "= ") && !strings.HasPrefix(argument, "--") {
		return previous
	}
	return ""
}

// passwordsIn yields the passwords that a script gives its programs.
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
			if value := strings.Trim(password, `"'`); value != "" && !isVariable && !yield(setting{Password, value, end - len(password)}) {
				return
			}
		}
	}
}
