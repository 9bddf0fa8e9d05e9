package output

import (
	"os"
	"path/filepath"
	"testing"
)

func useTemporaryFolder(t *testing.T, dir string) {
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
}

func contentOf(t *testing.T, f File) string {
	t.Helper()
	data, err := f.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestASpoolMovesOnlyWhatIsPastItsShareOutOfMemory(t *testing.T) {
	dir := t.TempDir()
	useTemporaryFolder(t, dir)
	spool := &Spool{inMemory: spoolAfter - len("first")}
	texts := []string{"first", "second", "third"}
	var files []File
	for _, text := range texts {
		files = append(files, spool.Keep([]byte(text)))
	}
	for i, file := range files {
		if got, inMemory := contentOf(t, file), file.Data != nil; got != texts[i] || inMemory != (i == 0) {
			t.Errorf("%q is read as %q; in memory: %v", texts[i], got, inMemory)
		}
	}
	if got := contentOf(t, Join(files)); got != "firstsecondthird" {
		t.Errorf("joined, they are %q", got)
	}
	spool.Close()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestASpoolThatCannotWriteLosesNothing(t *testing.T) {
	useTemporaryFolder(t, filepath.Join(t.TempDir(), "missing"))
	spool := &Spool{inMemory: spoolAfter}
	defer spool.Close()
	if got := contentOf(t, spool.Keep([]byte("page"))); got != "page" {
		t.Errorf("got %q", got)
	}
}
