package preview

import (
	"context"
	"os"
	"os/exec"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func openBrowser(t *testing.T, url string) context.Context {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("skipping the browser tests: chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 4*patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	return openTab(t, ctx, url)
}

func openTab(t *testing.T, browser context.Context, url string) context.Context {
	tab, cancel := chromedp.NewContext(browser)
	t.Cleanup(cancel)
	must(t, chromedp.Do(tab, chromedp.Navigate(url)))
	return tab
}

// see waits for a script to be true. It may fail while the page reloads.
func see(t *testing.T, tab context.Context, script string) {
	t.Helper()
	eventually(t, script, func() bool {
		isTrue, _ := chromedp.Run(tab, chromedp.Evaluate[bool](script))
		return isTrue
	})
}

const (
	heading = `document.querySelector("h1").textContent`
	panel   = `document.getElementById("lb:problems")`
	note    = `document.getElementById("lb:building")`
)

func TestAnAuthorsDayInABrowser(t *testing.T) {
	f := start(t, "first")
	tab := openBrowser(t, f.url())
	see(t, tab, `scrollTo(0, 1234), scrollY == 1234`)

	for _, step := range []struct{ text, want string }{
		{"second", heading + ` == "second" && !` + panel},
		{"broken <i>line</i>", heading + ` == "second" && !document.querySelector("b, i") &&
			["content/a.md:1:1", '"</script><b>"', "broken <i>line</i>"].every((s) => ` + panel + `.innerText.includes(s))`},
		{"untrue claim", heading + ` == "untrue claim" && ` + panel + `.innerText.includes("this claim is false")`},
		{"slow", note + `.innerText == "Simulating…"`},
		{"mended", heading + ` == "mended" && !` + panel + ` && !` + note},
	} {
		save(t, f.lesson, step.text)
		see(t, tab, step.want+` && scrollY == 1234`)
	}

	f.stop()
	save(t, f.lesson, "restarted")
	f.serve(t)
	see(t, tab, heading+` == "restarted" && scrollY == 1234`)
}

func TestMoreTabsThanConnections(t *testing.T) {
	f := start(t, "first")
	tabs := []context.Context{openBrowser(t, f.url())}
	for range 7 {
		tabs = append(tabs, openTab(t, tabs[0], f.url()))
	}
	save(t, f.lesson, "second")
	for _, tab := range tabs {
		_, err := chromedp.Call(tab, page.BringToFront, cdp.Empty{})
		must(t, err)
		see(t, tab, heading+` == "second"`)
	}
}
