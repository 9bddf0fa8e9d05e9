package pipeline_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/cache"
	"example.com/loadbook/internal/judge/schedule"
	"example.com/loadbook/internal/pipeline"
)

// playedBoard has two variants, a fault at 2 s and a window from 3 s, and lasts 4 s.
func playedBoard(more string) string {
	return fenced("board", `id: b
parts: {users: {kind: users}, play: {kind: service, work: 10ms}}
traffic: {pages: {path: [users, play], rate: 150/s}}
duration: 4s
windows: {late: [3s, 4s]}
faults: {hiccup: {part: play, from: 2s, to: 3s, slow: 2x}}
goals: [p99 < 500ms]
variants: {small: {}, large: {set: {play.vcpu: 8}}}
`+more)
}

func (b built) recordings() int {
	count := 0
	for name := range b.files {
		if strings.HasPrefix(name, "assets/loadbook-recordings/") {
			count++
		}
	}
	return count
}

func TestOnlyTheRunsOnShowAreRecorded(t *testing.T) {
	level := fenced("level", "id: l\nboard: b\nvary: {play.vcpu: [1, 4, 8]}")
	sweep := fenced("sweep", "board: b\nvary: {pages.rate: [10/s, 20/s]}\nplot: [p99]")
	for name, test := range map[string]struct {
		lesson string
		want   int
	}{
		"a board's variants, and no points of a sweep": {playedBoard("") + sweep, 2},
		"a level shares the runs that its board has":   {playedBoard("") + level, 3},
		"a hidden board":                                {playedBoard("hidden: true"), 0},
		"the level of a hidden board":                   {playedBoard("hidden: true") + level, 3},
		"a playback block of a hidden board":            {playedBoard("hidden: true") + fenced("playback", "board: b\nvariants: [large]"), 1},
		"a board that is turned off, and its level too": {playedBoard("play: off") + level, 0},
		"a site that is turned off":                     {"---\nplay: off\n---\n" + playedBoard("") + level + fenced("playback", "board: b"), 0},
	} {
		t.Run(name, func(t *testing.T) {
			b := mustBuild(t, siteWith("content/index.md", test.lesson), &schedule.Runner{})
			if got := b.recordings(); got != test.want {
				t.Errorf("%d recordings, want %d", got, test.want)
			}
			hasPlayer, hasPlace := b.file("assets/loadbook-player.js") != "", strings.Contains(b.file("index.html"), "data-recordings")
			if plays := test.want > 0; hasPlayer != plays || hasPlace != plays {
				t.Errorf("has the player: %t; has a place for it: %t", hasPlayer, hasPlace)
			}
		})
	}
}

func TestPlaybackChangesNoResult(t *testing.T) {
	on := mustBuild(t, siteWith("content/index.md", playedBoard("")), &schedule.Runner{})
	off := mustBuild(t, siteWith("content/index.md", playedBoard("play: off")), &schedule.Runner{})
	if on.file("results.json") != off.file("results.json") {
		t.Error("results.json differs")
	}
}

func TestARecordingFromTheCacheIsAsAFreshOneAndFollowsALabel(t *testing.T) {
	store := cache.Open(t.TempDir())
	plain := siteWith("content/index.md", playedBoard(""))
	labelled := siteWith("content/index.md", strings.Replace(playedBoard(""), "work: 10ms", "work: 10ms, label: Theatre", 1))
	fresh := mustBuild(t, plain, &schedule.Runner{Store: store})
	sameFiles(t, "from the cache", mustBuild(t, plain, &schedule.Runner{Store: store}), fresh)
	sameFiles(t, "with a new label", mustBuild(t, labelled, &schedule.Runner{Store: store}), mustBuild(t, labelled, &schedule.Runner{}))
}

func TestALinkToAPlaybackGetsItsTimeInSeconds(t *testing.T) {
	for written, want := range map[string]string{
		"index.md?play=1500ms#b":                      "index.html?play=1.5s#b",
		"index.md?closeup=hiccup#b.large":             "index.html?closeup=2s#b.large",
		"index.md?play=late#b":                        "index.html?play=3s#b",
		"index.md?play={{ b.small.hiccup.to }}#b":     "index.html?play=3s#b",
		"index.md?playlist=not_a_time_at_all#b.small": "index.html?playlist=not_a_time_at_all#b.small",
	} {
		b := mustBuild(t, siteWith("content/index.md", playedBoard(""), "content/a.md", "[Watch]("+written+")"), &schedule.Runner{})
		if !strings.Contains(b.file("a.html"), `href="`+want+`"`) {
			t.Errorf("%s does not lead to %s", written, want)
		}
	}
}

func TestALinkThatCannotPlayIsAnErrorAtItsLine(t *testing.T) {
	for _, test := range []struct{ link, home, want string }{
		{"?play=4s#b", playedBoard(""), "4 s is outside the run, since b.small lasts 4 s"},
		{"?play=-1s#b", playedBoard(""), "is outside the run"},
		{"?play=hicup#b", playedBoard(""), `nor a fault or a window of b.small; did you mean "hiccup"?`},
		{"?play=1s#b.larg", playedBoard(""), `no variant "larg"; did you mean "large"?`},
		{"?play=1s#nothing", playedBoard(""), `has no board "nothing" to play`},
		{"?play=1s", playedBoard(""), "say which board to play"},
		{"?closeup=1s#b", playedBoard("play: off"), "b does not play, since it has play: off"},
		{"?play=1s#b", playedBoard("hidden: true"), "b does not play, since it is hidden"},
		{"?play=1s#b", "---\nplay: off\n---\n" + playedBoard(""), "since the home page has play: off"},
		{"?play=1s#f", fenced("facts", "id: f\nfacts: [{label: One, value: 1}]"), "f is a facts block"},
	} {
		b := build(t, siteWith("content/index.md", test.home, "content/a.md", "# A\n\n[Watch](index.md"+test.link+")"), &schedule.Runner{})
		if got := b.problems(); b.files != nil || !strings.Contains(got, "content/a.md:3:") || !strings.Contains(got, test.want) {
			t.Errorf("%s gives:\n%swant an error at line 3 with: %s", test.link, got, test.want)
		}
	}
}

// cachedWithoutRecordings builds a site, and returns a runner whose cache has kept only the results.
func cachedWithoutRecordings(t *testing.T) (built, *schedule.Runner) {
	dir := t.TempDir()
	first := mustBuild(t, siteWith(), &schedule.Runner{Store: cache.Open(dir)})
	entries, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, entry := range entries {
		// Only a result names its measures.
		if data, _ := os.ReadFile(entry); !bytes.Contains(data, []byte("error_rate")) {
			os.Remove(entry)
		}
	}
	return first, &schedule.Runner{Store: cache.Open(dir)}
}

func TestSimulatingALostRecordingCanBeCancelled(t *testing.T) {
	_, runner := cachedWithoutRecordings(t)
	p := pipeline.Load(siteWith(), pipeline.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	if err := p.Measure(ctx, runner); err != nil {
		t.Fatal(err)
	}
	cancel()
	if _, err := p.Render(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("rendering gives %v", err)
	}
	files, err := p.Render(t.Context())
	if got := (built{p, files}).recordings(); err != nil || got != 2 || p.Problems.Len() > 0 {
		t.Errorf("the next rendering gives %d recordings, %v and %v", got, err, p.Problems.Sorted())
	}
}

func TestABoardStillPlaysIfTheCacheKeptOnlyItsResult(t *testing.T) {
	first, runner := cachedWithoutRecordings(t)
	second := mustBuild(t, siteWith(), runner)
	if second.Tally != (schedule.Tally{Cached: 2}) {
		t.Errorf("the results should have been in the cache: %+v", second.Tally)
	}
	sameFiles(t, "without its recordings", second, first)
}
