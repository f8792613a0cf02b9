// Package tests tries the program as a whole: its commands, addons and documentation.
package tests
