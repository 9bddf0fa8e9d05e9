//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"example.com/loadbook/internal/testing/testneeds"
)

// The program has no checkout, no go on its PATH and an empty cache, so all that it publishes must be in the archive.
func TestAReleasedProgramBuildsASiteWithPlaybackAndTheEditor(t *testing.T) {
	testneeds.Sweep(t)
	home := t.TempDir()
	t.Chdir("../..")
	if err := release(home, []platform{{runtime.GOOS, runtime.GOARCH}}); err != nil {
		t.Fatal(err)
	}
	t.Chdir(home)
	folder := "loadbook-" + runtime.GOOS + "-" + runtime.GOARCH
	must(exec.Command("tar", "-xzf", folder+".tar.gz").Output())

	for _, args := range [][]string{{"init", "course"}, {"build", "--site", "course"}} {
		command := exec.Command(filepath.Join(home, folder, "loadbook"), args...)
		command.Env = []string{"HOME=" + home}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args[0], err, output)
		}
	}
	for _, pattern := range []string{"loadbook-engine.js", "loadbook-lab.js", "loadbook-player.js", "loadbook-recordings/*.js"} {
		if len(must(filepath.Glob("course/public/assets/"+pattern))) == 0 {
			t.Errorf("the site lacks %s", pattern)
		}
	}
}
