// Package testneeds decides which tests skip, or take a sample of their seeds. In a full run, which .ci/run asks for with
// LOADBOOK_REQUIRE_TOOLS=1, none does. It knows no tool by name.
package testneeds

import (
	"os"
	"testing"
)

// FullRun tells whether every tool is required, and every slow sweep is wanted.
func FullRun() bool { return os.Getenv("LOADBOOK_REQUIRE_TOOLS") == "1" }

// Lack skips a test that lacks a tool, or fails it in a full run.
func Lack(t *testing.T, why string) {
	t.Helper()
	if FullRun() {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Sweep skips a test that goes through all of the shipped courses, or every page in every view, except in a full run.
func Sweep(t *testing.T) {
	t.Helper()
	if !FullRun() {
		t.Skip("this test is a slow sweep; set LOADBOOK_REQUIRE_TOOLS=1 to run it")
	}
}

// Repeats tells how many seeds or random steps a test goes through: all of them in a full run, and otherwise only the first few.
func Repeats(few, all int) int {
	if FullRun() {
		return all
	}
	return few
}
