package browsertest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	patience     = time.Minute // for one condition; only a failing test waits this long
	pollInterval = 25 * time.Millisecond

	desktopWidth = 1280
	phoneWidth   = 360
	windowHeight = 800

	echartsURL = "https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.common.min.js"
)

// A tab has storage of its own. It fails its test if the console shows an error that the test did not take.
type tab struct {
	*testing.T
	ctx context.Context

	mu       sync.Mutex
	cdn      []byte // what echartsURL answers with; nil when there is no network
	errors   []string
	requests []string
}

func newTab(t *testing.T) *tab {
	t.Helper()
	requireTools(t)
	parent, err := browser()
	must(t, err)
	ctx, closeTab := chromedp.NewContext(parent, chromedp.WithNewBrowserContext())
	ctx, cancel := context.WithTimeout(ctx, 5*patience)
	b := &tab{T: t, ctx: ctx, cdn: read(t, echartsFile)}
	t.Cleanup(func() {
		for _, message := range b.takeErrors() {
			t.Errorf("console error: %s", message)
		}
		closeTab()
		cancel()
	})
	must(t, chromedp.Listen(ctx, b.record))
	send(b, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: echartsURL}}})
	// Of several windows only one has the focus, and keys need it.
	send(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.resize(desktopWidth)
	return b
}

func (b *tab) record(event any) {
	if b.Context().Err() != nil {
		return // the test has ended, and its servers are stopping under the page
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	case *fetch.EventRequestPaused:
		go b.answer(e.RequestID, b.cdn)
	case *runtime.EventExceptionThrown:
		b.errors = append(b.errors, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			b.errors = append(b.errors, string(e.Args[0].Value)+e.Args[0].Description)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			b.errors = append(b.errors, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

// answer stands in for the CDN. It can fail only when the page has gone, and then nobody waits.
func (b *tab) answer(id fetch.RequestID, body []byte) {
	if body == nil {
		_, _ = chromedp.Call(b.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: network.ErrorReasonInternetDisconnected})
		return
	}
	_, _ = chromedp.Call(b.ctx, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: id, ResponseCode: 200, Body: body,
		ResponseHeaders: []*fetch.HeaderEntry{
			{Name: "Content-Type", Value: "text/javascript; charset=utf-8"},
			{Name: "Access-Control-Allow-Origin", Value: "*"},
		},
	})
}

func (b *tab) setCDN(body []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cdn = body
}

func (b *tab) takeErrors() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.errors
	b.errors = nil
	return taken
}

// takeError waits for a console error that holds the text, and takes all that do.
func (b *tab) takeError(text string) {
	b.Helper()
	b.eventually("a console error about "+text, func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		before := len(b.errors)
		b.errors = slices.DeleteFunc(b.errors, func(message string) bool { return strings.Contains(message, text) })
		return len(b.errors) < before
	})
}

func (b *tab) requested(ending string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.ContainsFunc(b.requests, func(url string) bool { return strings.HasSuffix(url, ending) })
}

func send[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	must(b.T, err)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	must(b.T, chromedp.Do(b.ctx, steps...))
}

func (b *tab) open(url string) {
	b.Helper()
	b.do(chromedp.Navigate(url))
}

func (b *tab) resize(width int64) {
	b.Helper()
	b.do(chromedp.EmulateViewport(width, windowHeight))
}

// prefer sets one media feature, as the reader's system would.
func (b *tab) prefer(feature, value string) {
	b.Helper()
	send(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-" + feature, Value: value}}})
}

func (b *tab) runBeforeEachPage(script string) {
	b.Helper()
	send(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// inPage lets a script say one(selector) and all(selector).
func inPage[T any](script string) chromedp.Action[T] {
	const helpers = `const one = (s) => document.querySelector(s), all = (s) => [...document.querySelectorAll(s)];`
	return chromedp.Evaluate[T]("{"+helpers+script+"}", chromedp.EvalAwaitPromise)
}

func eval[T any](b *tab, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, inPage[T](script))
	must(b.T, err)
	return value
}

func (b *tab) run(script string) {
	b.Helper()
	b.do(inPage[chromedp.Void](script))
}

func (b *tab) eventually(what string, holds func() bool) {
	b.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			b.Fatalf("never saw %s", what)
		}
	}
}

// until waits for an expression to be true. It may throw meanwhile, as when the page reloads.
func (b *tab) until(expression string) {
	b.Helper()
	b.eventually(expression, func() bool {
		holds, _ := chromedp.Run(b.ctx, inPage[bool]("!!("+expression+")"))
		return holds
	})
}

// expect checks an expression now.
func (b *tab) expect(expression string) {
	b.Helper()
	if !eval[bool](b, "!!("+expression+")") {
		b.Errorf("not true: %s", expression)
	}
}

// see waits for a visible element that holds the text.
func (b *tab) see(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf(`all(%q).some((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text))
}

// paint waits until observers of size and position have seen the latest change.
func (b *tab) paint() {
	b.Helper()
	b.run(`new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))`)
}

// centre scrolls an element into view, and gives its middle.
func (b *tab) centre(selector string) (x, y float64) {
	b.Helper()
	b.see(selector, "")
	at := eval[[2]float64](b, fmt.Sprintf(`const e = one(%q);
		e.scrollIntoView({block: "center", behavior: "instant"});
		const box = e.getClientRects()[0]; // a link may wrap
		[box.x + box.width / 2, box.y + box.height / 2]`, selector))
	return at[0], at[1]
}

func (b *tab) click(selector string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selector)))
}

func (b *tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// pressSpace sends the character with the key, as a keyboard does, so that a page can cancel the scroll.
func (b *tab) pressSpace() {
	b.Helper()
	key := input.DispatchKeyEventParams{Type: kb.KeyDown, Key: " ", Code: "Space", Text: " ", WindowsVirtualKeyCode: ' '}
	send(b, input.DispatchKeyEvent, key)
	key.Type = kb.KeyUp
	send(b, input.DispatchKeyEvent, key)
}

// tabTo presses Tab, or Shift+Tab if given that modifier, until the focus is on the selector.
func (b *tab) tabTo(selector string, modifiers ...chromedp.Modifier) {
	b.Helper()
	for range 50 {
		b.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(modifiers...)))
		if eval[bool](b, fmt.Sprintf(`document.activeElement.matches(%q)`, selector)) {
			return
		}
	}
	b.Fatalf("Tab never reached %s", selector)
}
