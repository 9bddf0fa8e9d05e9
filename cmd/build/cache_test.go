package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/loadbook/internal/pipeline"
)

// withFullCache returns the flags of a site whose cache has one entry that is over the limit, and that entry's path.
func withFullCache(t *testing.T) (*siteFlags, string) {
	flags := &siteFlags{Site: t.TempDir(), CacheDir: t.TempDir()}
	entry := filepath.Join(flags.CacheDir, strings.Repeat("0", 64)+".entry")
	for _, err := range []error{writeSite(flags.Site), os.WriteFile(entry, nil, 0o666), os.Truncate(entry, 300<<20)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return flags, entry
}

func TestSimulatingDropsNoEntryThatRenderingMayNeed(t *testing.T) {
	flags, entry := withFullCache(t)
	c := &call{siteFlags: flags, ctx: t.Context()}
	if p, err := c.measured(os.DirFS(flags.Site), c.runner(), pipeline.Options{}); err != nil || p.Tally.Simulated == 0 {
		t.Fatalf("nothing was simulated: %v", err)
	}
	if _, err := os.Stat(entry); err != nil {
		t.Error(err)
	}
}

func TestACommandThatRendersNothingStillPrunesTheCache(t *testing.T) {
	flags, entry := withFullCache(t)
	if status := run([]string{"sim", "--site", flags.Site, "--cache-dir", flags.CacheDir}); status != 0 {
		t.Fatalf("the exit status is %d", status)
	}
	if _, err := os.Stat(entry); err == nil {
		t.Error("the entry is still there")
	}
}
