package diagram

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/loadbook/internal/draw/markup"
	"example.com/loadbook/internal/testing/testneeds"
)

func randomDiagram(seed uint64) Diagram {
	random := rand.New(rand.NewPCG(seed, 0))
	words := []string{"", "API", "writes 3,000/s", strings.Repeat("W", 60), "検索サービスのインデックスサーバー", "a rather long label of many words"}
	word := func() string { return words[random.IntN(len(words))] }
	regions := [][]string{nil, {"us-east"}, {"eu-west"}, {"us-east", "eu-west", "ap-south"}}[:1+random.IntN(4)]
	var d Diagram
	count := 1 + random.IntN(12)
	for i := range count {
		d.Parts = append(d.Parts, Part{
			Name: fmt.Sprint(i), Icon: []string{"service", "database"}[i%2], Label: word(), Size: word(), Nodes: random.IntN(5),
			Regions: regions[random.IntN(len(regions))], Bottleneck: i == 2,
		})
		if part := &d.Parts[i]; random.IntN(4) == 0 {
			part.Replicas, part.Leaders = 1+random.IntN(7), make([]int, 1+random.IntN(100))
			part.Nodes = part.Replicas * len(part.Leaders)
			part.Faults = []Fault{{Node: random.IntN(part.Nodes), Text: word()}}
		}
	}
	for range random.IntN(2 * count) {
		if from, to := random.IntN(count), random.IntN(count); from != to {
			d.Arrows = append(d.Arrows, Arrow{From: fmt.Sprint(from), To: fmt.Sprint(to), Writes: true, Labels: []string{word()}, Call: Call{Title: word()}})
		}
	}
	return d
}

func TestNothingOverlapsOrOverflows(t *testing.T) {
	for seed := range uint64(testneeds.Repeats(50, 150)) {
		g := newGraph(randomDiagram(seed))
		for i, d := range []drawing{g.layers(across), g.layers(downward), g.narrowed(3).layers(downward), g.column()} {
			if fault := layoutFault(d); fault != "" {
				t.Fatalf("seed %d, layout %d: %s", seed, i, fault)
			}
		}
		if first, again := randomDiagram(seed).HTML(), randomDiagram(seed).HTML(); first != again {
			t.Fatalf("seed %d gave different markup", seed)
		}
	}
}

func layoutFault(d drawing) string {
	holds := func(outer, inner rect) bool { return outer.union(inner) == outer }
	var solid, outlines []rect
	for _, b := range d.boxes {
		solid = append(solid, b.rect)
		if max(markup.Widest(b.name, markup.NameFont), markup.Widest(slices.Concat(b.small, b.faults), markup.SmallFont)) > b.w-2*boxPadding {
			return fmt.Sprintf("the text of part %s overflows", b.Name)
		}
		inside := slices.DeleteFunc(slices.Clone(d.outlines), func(o block) bool { return !o.overlaps(b.rect) })
		if len(inside) != min(len(b.region), 1) || len(inside) == 1 && !holds(inside[0].rect, b.rect) {
			return fmt.Sprintf("part %s of region %q meets the outlines %v", b.Name, b.region, inside)
		}
	}
	for _, label := range d.labels {
		if len(label.lines) > 0 {
			solid = append(solid, label.rect)
		}
	}
	for _, w := range d.wires {
		for _, p := range pointsOf(w.line) {
			// An arrow starts and ends on an edge, so a box counts from one pixel in.
			i := slices.IndexFunc(solid, func(r rect) bool { return r.x < p.X && p.X < r.right() && r.y < p.Y && p.Y < r.bottom() })
			if i >= 0 {
				return fmt.Sprintf("the arrow %s runs through %v", w.line, solid[i])
			}
			if !p.In(image.Rect(0, 0, d.width, d.height)) {
				return fmt.Sprintf("the arrow %s leaves the drawing", w.line)
			}
		}
	}
	for _, o := range d.outlines {
		w := markup.Widest(o.lines, markup.SmallFont)
		outlines = append(outlines, o.rect)
		solid = append(solid, rect{o.right() - outlinePad - w, o.y + 5, w, len(o.lines) * markup.LineHeight})
	}
	for _, rects := range [][]rect{solid, outlines} {
		for i, r := range rects {
			if !holds(rect{0, 0, d.width, d.height}, r) || slices.ContainsFunc(rects[:i], r.overlaps) {
				return fmt.Sprintf("%v overlaps another or leaves the drawing", r)
			}
		}
	}
	return ""
}

var (
	pathCommand = regexp.MustCompile(`[A-Za-z][^A-Za-z]*`)
	pathNumber  = regexp.MustCompile(`-?\d+`)
)

// pointsOf walks SVG path data, as a browser would draw it, in steps of a few pixels.
func pointsOf(path string) []image.Point {
	var points []image.Point
	var at complex128
	for _, command := range pathCommand.FindAllString(path, -1) {
		var numbers []float64
		for _, text := range pathNumber.FindAllString(command, -1) {
			n, _ := strconv.ParseFloat(text, 64)
			numbers = append(numbers, n)
		}
		pair := func(i int) complex128 { return complex(numbers[2*i], numbers[2*i+1]) }
		controls := []complex128{at}
		switch command[0] {
		case 'M':
			controls[0] = pair(0)
		case 'L':
			controls = append(controls, pair(0))
		case 'H':
			controls = append(controls, complex(numbers[0], imag(at)))
		case 'V':
			controls = append(controls, complex(real(at), numbers[0]))
		case 'q':
			controls = append(controls, at+pair(0), at+pair(1))
		case 'C':
			controls = append(controls, pair(0), pair(1), pair(2))
		default:
			panic("unknown command " + command)
		}
		at = controls[len(controls)-1]
		steps := int(math.Abs(real(at-controls[0]))+math.Abs(imag(at-controls[0])))/4 + 1
		for step := range steps + 1 {
			p := onCurve(controls, float64(step)/float64(steps))
			points = append(points, image.Pt(int(math.Round(real(p))), int(math.Round(imag(p)))))
		}
	}
	return points
}

// onCurve finds a point of a Bézier curve.
func onCurve(controls []complex128, share float64) complex128 {
	if len(controls) == 1 {
		return controls[0]
	}
	from, to := onCurve(controls[:len(controls)-1], share), onCurve(controls[1:], share)
	return from + (to-from)*complex(share, 0)
}

// BenchmarkLargestDiagram has as many parts and calls as a board may, each in several regions.
func BenchmarkLargestDiagram(b *testing.B) {
	var d Diagram
	for i := range 100 {
		d.Parts = append(d.Parts, Part{Name: fmt.Sprint(i), Nodes: 5, Gathers: true, Regions: strings.Fields("a b c d e")})
		d.Arrows = append(d.Arrows, Arrow{From: fmt.Sprint(i), To: fmt.Sprint((i + 1) % 100)})
	}
	for b.Loop() {
		d.HTML()
	}
}
