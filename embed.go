// Package loadbook holds the files that are built into the program.
package loadbook

import "embed"

// Files has the built-in catalog.yaml and templates folder.
//
//go:embed catalog.yaml all:templates
var Files embed.FS
