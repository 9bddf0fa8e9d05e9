package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"example.com/loadbook/internal/testing/testneeds"
)

var places = []struct {
	name string
	root func(site, *testing.T) string
}{
	{"sub-path", site.hosted},
	{"disk", func(s site, _ *testing.T) string { return s.onDisk() }},
}

func eachSite(t *testing.T, check func(t *testing.T, s site)) {
	for name, built := range map[string]func(*testing.T) site{"shipped": shipped, "course": course, "plain": plain} {
		t.Run(name, func(t *testing.T) { check(t, built(t)) })
	}
}

// eachPage runs a parallel subtest for every page of every site, or for one of each kind if the run is not a full one.
func eachPage(t *testing.T, check func(t *testing.T, s site, page string)) {
	eachSite(t, func(t *testing.T, s site) {
		for _, page := range s.filesEnding(t, ".html") {
			t.Run(page, func(t *testing.T) {
				if !slices.Contains([]string{"index.html", lessonPage, levelPage}, page) {
					testneeds.Sweep(t)
				}
				t.Parallel()
				check(t, s, page)
			})
		}
	})
}

const drawnCharts = `all(".chart:not(:has(.chart-empty))")`

func (b *tab) scrollPastCharts() (count int) {
	b.Helper()
	count = eval[int](b, drawnCharts+`.length`)
	for i := range count {
		b.run(fmt.Sprintf(`%s[%d].scrollIntoView({behavior: "instant"})`, drawnCharts, i))
		b.paint()
	}
	return count
}

func (b *tab) checkAccessibility(when string) {
	b.Helper()
	if !eval[bool](b, `"axe" in window`) {
		b.run(string(read(b.T, axeFile)) + "\n;")
	}
	// Colours are judged once they have stopped changing. Preloading styles is refused on disk.
	b.until(`!document.getAnimations().some((a) => a instanceof CSSTransition)`)
	for _, violation := range eval[[]string](b, `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) =>
		violations.map(({id, nodes}) => id + " in " + nodes.length + ", as at " + nodes[0].target + ": " + nodes[0].failureSummary))`) {
		b.Errorf("%s: %s", when, violation)
	}
}

func (b *tab) checkWidth(when string) {
	b.Helper()
	if width := eval[int](b, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); width > 0 {
		b.Errorf("%s: the page scrolls sideways by %d px", when, width)
	}
}

// checkUnitsStayWithNumbers leaves out tables of over three variants, whose columns can be narrower than a cost.
func (b *tab) checkUnitsStayWithNumbers() {
	b.Helper()
	for _, figure := range eval[[]string](b, `all(".measures:not(:has(td:nth-child(5))) :is(td, small)").map((cell) => cell.firstChild).filter((text) => {
		const gap = text?.data?.search(/\d \S/) ?? -1, range = new Range();
		if (gap < 0) return false;
		range.setStart(text, gap);
		range.setEnd(text, gap + 3);
		return new Set([...range.getClientRects()].map((line) => line.top)).size > 1;
	}).map((text) => text.data)`) {
		b.Errorf("on a phone, %q wraps between its number and its unit", figure)
	}
}

const openFolds = `for (const fold of all("details")) fold.open = true`

func TestEveryPageIsCleanAccessibleAndFitsAPhone(t *testing.T) {
	requireTools(t)
	eachPage(t, func(t *testing.T, s site, page string) {
		for i, place := range places {
			t.Run(place.name, func(t *testing.T) {
				if i > 0 {
					testneeds.Sweep(t)
				}
				if s.shipped && i != len(page)%len(places) {
					t.Skip("the shipped pages are many, so each is opened in one place")
				}
				// Each place has both schemes and both widths; between them they have every pair.
				schemes := []string{"light", "dark", "light"}[i:]
				b := newTab(t)
				b.prefer("color-scheme", schemes[0])
				b.open(place.root(s, t) + page)
				b.scrollPastCharts()
				b.until(drawnCharts + `.every((chart) => chart.matches(".live"))`)
				b.until(`!one(".math:not(.drawn)")`)
				b.checkAccessibility(schemes[0] + ", wide")

				b.prefer("color-scheme", schemes[1])
				b.resize(phoneWidth)
				b.paint()
				b.checkAccessibility(schemes[1] + ", on a phone")
				b.checkWidth("on a phone")
				// Up to five variants are all in sight.
				b.expect(`all(".board > .table-scroll:not(:has(td:nth-child(7)))").every((e) => e.scrollWidth <= e.clientWidth)`)
				b.checkUnitsStayWithNumbers()
				b.run(openFolds)
				b.checkWidth("on a phone, with folds open")
			})
		}
	})
}

func TestOpenFoldsAreAccessible(t *testing.T) {
	for _, scheme := range []string{"light", "dark"} {
		b := newTab(t)
		b.prefer("color-scheme", scheme)
		for _, page := range []string{lessonPage, levelPage} {
			b.open(course(t).onDisk() + page)
			b.run(openFolds)
			b.checkAccessibility(page + ", " + scheme)
		}
	}
}

// shown lists the numbers, diagrams and charts that a reader can see, with the text of each.
// A diagram is drawn differently on a phone, so it goes by its description. A phone may leave out what has no text.
func (b *tab) shown() []string {
	b.Helper()
	return eval[[]string](b, `all(".value, .measures td, .fact-table td, .finding, .demo-status, .demo-steps dd, .stage svg, .chart")
		.filter((e) => !e.closest(".playback")) // its diagram gives way to the player at a moment of its own
		.filter((e) => e.checkVisibility({visibilityProperty: true}) && e.getBoundingClientRect().height > 0)
		.map((e) => e.closest(".diagram > [role=img]")?.ariaLabel ?? (e.querySelector(".chart-still") ?? e).textContent)
		.filter((text) => text)`)
}

func (b *tab) expectShown(want []string, when string) {
	b.Helper()
	got := b.shown()
	for _, text := range want {
		if !slices.Contains(got, text) {
			b.Errorf("%s: %.80q is missing", when, strings.Join(strings.Fields(text), " "))
		}
	}
	b.expect(`all(".chart-still").every((svg) => svg.checkVisibility({visibilityProperty: true}) && svg.getBoundingClientRect().height > 100)`)
}

func TestEveryPageIsWholeWithoutNetworkOrScripts(t *testing.T) {
	requireTools(t)
	eachPage(t, func(t *testing.T, s site, page string) {
		b := newTab(t)
		b.open(s.onDisk() + page)
		want := b.shown()
		if page == lessonPage && len(want) == 0 {
			t.Fatal("the selectors match nothing")
		}

		offline := newTab(t)
		offline.setCDN(nil)
		offline.open(s.onDisk() + page)
		if offline.scrollPastCharts() > 0 {
			offline.takeError(echartsURL)
		}
		offline.expectShown(want, "with no network")

		send(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		b.resize(phoneWidth)
		b.open(s.onDisk() + page)
		b.expect(`!one("html.js")`)
		b.expectShown(want, "with scripts off")
		b.expect(`all(".variant .stage").every((stage) => stage.checkVisibility({visibilityProperty: true}))`)
		b.expect(`!all("button, .switch").some((control) => control.checkVisibility())`)
		b.checkWidth("with scripts off")
	})
}
