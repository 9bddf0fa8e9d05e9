// Command build is Loadbook: it turns lessons into a site in which every number is measured. It has only flags and commands, and
// knows no format.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"example.com/loadbook/internal/base/cache"
)

const description = `Loadbook turns Markdown lessons into a site in which every number is measured.

Examples:
  loadbook init course               Start a site
  loadbook serve --site course       Preview it while you write
  loadbook                           Build this folder's site into public/
  loadbook sim counter --set db.rows=8
  loadbook diff --format markdown    What a catalog edit moves
  loadbook check --seeds 5           Find verdicts that hold only by luck

Exit status: 0 fine, 1 a problem in the site, 2 a usage error.`

type commandLine struct {
	siteFlags
	Version kong.VersionFlag `help:"Print the version."`

	Build  buildCommand  `cmd:"" default:"withargs" help:"Simulate, and write the site. This is the default."`
	Serve  serveCommand  `cmd:"" help:"Preview the site, with live reload."`
	Check  checkCommand  `cmd:"" help:"Check all that a build does, and write nothing. Warnings fail too."`
	Sim    simCommand    `cmd:"" help:"Print the results of boards and sweeps."`
	Diff   diffCommand   `cmd:"" help:"Show what moves between an older catalog and the site's."`
	Init   initCommand   `cmd:"" help:"Make a small working site."`
	Schema schemaCommand `cmd:"" help:"Print the catalog's JSON Schema, for editors."`
}

// A call is one run of the program.
type call struct {
	*siteFlags
	ctx            context.Context
	stdout, stderr io.Writer
	store          *cache.Store // nil unless the command has opened it

	// heapFloor is never touched, and so takes no memory. It spares a build the dozen
	// collections that Go would make while the heap grows from its first 4 MB.
	heapFloor []byte
}

// A usageError is a mistake in the arguments, as opposed to a problem in the site.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported ends a command whose problems have been printed.
var errReported = errors.New("the site has problems")

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	var line commandLine
	c := &call{siteFlags: &line.siteFlags, ctx: context.Background(), stdout: os.Stdout, stderr: os.Stderr, heapFloor: make([]byte, 24<<20)}
	parser := kong.Must(&line, kong.Name("loadbook"), kong.Description(description), kong.Vars{"version": version()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if err != nil {
		err = usagef("%w; see loadbook --help", err)
	} else {
		err = command.Run(c)
		c.store.Prune() // not sooner, or it could drop entries that the command has yet to read
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "loadbook:", err)
	}
	if _, wrongCall := errors.AsType[usageError](err); wrongCall {
		return 2
	}
	return 1
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return "loadbook " + info.Main.Version
	}
	return "loadbook"
}
