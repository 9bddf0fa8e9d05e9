package lab

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/diag"
	"example.com/loadbook/internal/lab/edit"
	"example.com/loadbook/internal/read/yamltree"
)

// Readers keep links, so this one must always open.
const storedLink = "1eJzKyC_hSiktSizJzM-zUjAtVlBWOLSVCxAAAP__WwAHog"

func TestAStoredLinkOpens(t *testing.T) {
	for _, link := range []string{storedLink, storedLink + ")."} {
		if reply := answer(Request{Link: link}); reply.Start != "hot" || reply.Board != "duration: 5s # µ\n" {
			t.Errorf("%s gave %+v", writeLink("hot", "duration: 5s # µ\n"), reply)
		}
	}
}

func TestABadLinkIsRefused(t *testing.T) {
	sound := writeLink("hot", testBoard)
	bad := map[string]error{
		"2" + sound[1:]: errDamagedLink,
		strings.Replace(sound, sound[30:34], "AAAA", 1): errDamagedLink,
		writeLink("hot", "\xff"):                        errDamagedLink,
		writeLink("", strings.Repeat(" ", 4<<20)):       errLargeLink,
		sound + strings.Repeat("A", maxLinkLength):      errLongLink,
	}
	for length := 1; length < len(sound); length++ {
		bad[sound[:length]] = errDamagedLink
	}
	for link, want := range bad {
		if reply := answer(Request{Link: link, Run: true}); reply.Refused != want.Error() {
			t.Errorf("%.60s: got %q, want %q", link, reply.Refused, want)
		}
	}
}

func TestABoardTooLargeForALinkStillRuns(t *testing.T) {
	board, random := testBoard, rand.New(rand.NewPCG(1, 1))
	for len(board) < 20_000 {
		board += "# " + strconv.FormatUint(random.Uint64(), 36) + "\n"
	}
	if reply := answer(Request{Board: board, Run: true}); reply.Link != "" || reply.Result == nil {
		t.Errorf("the link has %d characters, and the problems are %v", len(reply.Link), reply.Problems)
	}
}

// FuzzLink takes its input both as a link and as the board inside one, since few changes to a link pass its checksum.
func FuzzLink(f *testing.F) {
	f.Add(storedLink)
	f.Add(writeLink("0 1", testBoard))
	f.Add(testBoard)
	f.Add(strings.Replace(testBoard, "nodes: 1", `label: "<script>{{ p99 }}", protocol: "<script>", regions: [a]`, 1))
	f.Add("parts: {a: &a {use: app}, b: *a}\nwindows: {w: [1s, 2s]}\nfaults: {f: {part: a, down: true}}\n")
	f.Fuzz(func(t *testing.T, input string) {
		for _, link := range []string{input, writeLink("base", input)} {
			if link != "" {
				checkLink(t, link)
			}
		}
	})
}

func checkLink(t *testing.T, link string) {
	reply := answer(Request{Link: link})
	if reply.Refused != "" {
		return
	}
	if len(reply.Board) > maxBoardBytes || len(reply.Problems) > maxProblems {
		t.Fatalf("a board of %d bytes was taken, with %d problems", len(reply.Board), len(reply.Problems))
	}
	if again := answer(Request{Link: reply.Link}); reply.Link != "" && strings.TrimLeft(again.Board, "\ufeff") != strings.TrimLeft(reply.Board, "\ufeff") {
		t.Fatalf("shared again, %q became %q", reply.Board, again.Board)
	}
	if reply.Entities != nil {
		edited := answer(Request{Board: reply.Board, Edit: &edit.Edit{Action: "set", Path: []string{"seed"}, Text: "3"}})
		if edited.Refused == "" && edited.Entities == nil && len(edited.Board) <= maxBoardBytes {
			t.Fatalf("an edit broke %q, which became %q", reply.Board, edited.Board)
		}
	}
	variant := newReader(testCatalog, free{}).variant(&diag.File{Text: reply.Board})
	if variant == nil || variant.Sim == nil || variant.Sim.Requests() > 5_000 {
		return
	}
	if result := answer(Request{Link: link, Run: true}).Result; result != nil && strings.Contains(result.Diagram, "<script") {
		t.Fatalf("a label is markup in %s", result.Diagram)
	}
}

func TestAnyTextIsWrittenSoThatItReadsBack(t *testing.T) {
	pieces := []string{"null", "Null", "~", "a", "1", " ", ": ", " #", ",", "-", "- ", "[", "}", "{{ x }}", `"`, "'", `\`, "\n", "\t", "µ", "😀", "\u00a0", "\u2028", "*", "&", "!", "%", "<<", "?", "|"}
	random := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		var text string
		for range random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		leaf := &yamltree.Node{Text: diag.Text{Value: text}}
		inner := yamltree.MappingOf(diag.Text{Value: "list"}, &yamltree.Node{Form: yamltree.List, Items: []*yamltree.Node{leaf, leaf}})
		tree := &yamltree.Node{Form: yamltree.Mapping, Entries: []yamltree.Entry{{Key: diag.Text{Value: "bare"}, Value: leaf}, {Key: diag.Text{Value: "inner"}, Value: inner}}}
		file := &diag.File{Text: yamltree.Write(tree)}
		read := yamltree.Parse(yamltree.SourceOf(file.Span(0, len(file.Text))), new(diag.List))
		if read == nil || read.String() != tree.String() {
			t.Fatalf("%q was written as\n%s", text, file.Text)
		}
	}
}
