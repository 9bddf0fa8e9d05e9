package browsertest

import (
	"context"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

const (
	checkout    = "../.."
	axeFile     = checkout + "/node_modules/axe-core/axe.min.js"
	echartsFile = checkout + "/node_modules/echarts/dist/echarts.common.min.js"
)

var (
	scratch     string // holds what the tests share: the binary, built sites and the browser's profile
	stopBrowser = func() {}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "loadbook-browser"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
	stopBrowser()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func requireTools(t *testing.T) {
	t.Helper()
	stop := t.Skipf
	if os.Getenv("LOADBOOK_REQUIRE_TOOLS") == "1" {
		stop = t.Fatalf
	}
	if _, err := exec.LookPath("chromium"); err != nil {
		stop("this test needs chromium on the PATH")
	}
	for _, file := range []string{axeFile, echartsFile} {
		if _, err := os.Stat(file); err != nil {
			stop("this test needs node_modules; run npm ci in the checkout")
		}
	}
}

var binary = sync.OnceValues(func() (string, error) {
	// The test cache sees only files that this process touches, not those that its children read.
	for _, input := range []string{"catalog.yaml", "cmd", "content", "go.mod", "internal", "sim", "templates"} {
		if err := filepath.WalkDir(filepath.Join(checkout, input), touch); err != nil {
			return "", err
		}
	}
	path := filepath.Join(scratch, "loadbook.exe") // Windows needs the ending, and others ignore it
	return path, run("go", "build", "-o", path, checkout+"/cmd/build")
})

func touch(path string, _ fs.DirEntry, _ error) error {
	_, _ = os.Stat(path)
	return nil
}

func run(program string, args ...string) error {
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s %v: %w\n%s", program, args, err, output)
	}
	return nil
}

var browser = sync.OnceValues(func() (context.Context, error) {
	home := filepath.Join(scratch, "home")
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"),
		chromedp.UserDataDir(filepath.Join(scratch, "profile")),
		chromedp.Env("XDG_CACHE_HOME="+home, "XDG_CONFIG_HOME="+home),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	stopBrowser = func() {
		_ = chromedp.Cancel(ctx) // waits for the browser to stop writing to its profile
		release()
	}
	return ctx, chromedp.Do(ctx)
})
