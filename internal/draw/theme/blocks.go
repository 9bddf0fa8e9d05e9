package theme

import "html/template"

// A View is a block, ready to be shown by the template of its name.
type View interface{ template() string }

func (Board) template() string    { return "board.html" }
func (Charts) template() string   { return "charts.html" }
func (Trace) template() string    { return "trace.html" }
func (Facts) template() string    { return "facts.html" }
func (Playback) template() string { return "playback.html" }
func (Demo) template() string     { return "demo.html" }
func (Level) template() string    { return "level.html" }

// A Frame is what all blocks have.
type Frame struct {
	ID    string // its anchor: never empty, and unique in the page
	Title string // may be ""
	Lab   string // by which the reader's lab knows a board or a level; "" if it has none

	Recordings string // by which the player finds those of its runs; "" if it does not play
}

// A Board shows a diagram for each variant, and a table with a column for each.
type Board struct {
	Frame
	Hidden   bool // only the Method fold is shown
	Variants []Variant
	Rows     []Row
	Note     string // under the table, as when CPU demand passes 100%
	Method   Method
}

// A Variant is one way to set up a board.
type Variant struct {
	Name     string
	Label    string
	Judged   bool // it has goals
	Pass     bool
	Lead     string   // one short sentence: the root cause of a Fail
	Misses   []string // a line for each missed goal, with its figure
	Detail   string   // the evidence, and any other causes; may be ""
	Sentence string   // those three as running text
	Diagram  template.HTML
}

// A Row is one measure in a table.
type Row struct {
	Label string
	Goal  string // as in "under 100 ms"; "" if it is not a goal
	Cells []Cell
}

// A Cell is one variant's value in a Row.
type Cell struct {
	Text     string
	Pass     bool // if the row is a goal
	Unjudged bool // the row is a goal, but not of this variant
}

// Method tells how a board was measured.
type Method struct {
	Runs    []Run
	Catalog []Fact // the catalog values that it uses
	File    string // the lesson that holds it
	Source  string // its YAML
}

// A Run is one variant's simulation.
type Run struct{ Label, Seed, Warmup, Duration, Requests string }

// Charts shows a sweep or a timeline.
type Charts struct {
	Frame
	Panels  []template.HTML
	Caption string
	Board   Link        // the board they were measured on; URL and Title only
	Files   []ChartFile // one for each panel
	Points  *Board      // a sweep's own runs, as method.html takes them; nil for a timeline
}

// A ChartFile is a panel as an SVG file of its own.
type ChartFile struct {
	Title string
	URL   string // set when the page is made
	SVG   []byte
}

// A Trace shows one real request as a waterfall.
type Trace struct {
	Frame
	Summary   string // which request it is, and how long it took
	Waterfall template.HTML
	Note      string // as when bars are left out; may be ""
	Caption   string
	Board     Link // the board it was measured on; URL and Title only
}

// A Playback plays some variants of a board. Without scripts, it shows their diagrams.
type Playback struct {
	Frame
	Variants []Variant
	Caption  string
	Board    Link
}

// Facts is a table of key numbers.
type Facts struct {
	Frame
	Facts []Fact
}

// A Fact is a number and where it comes from.
type Fact struct {
	Label, Value string
	Source       string // may be ""
	URL          string // of the board, if it was measured on one

	InEstimate bool   // its block names some facts, and so shows its working
	Name       string // by which other facts know it; may be ""
	Formula    string // as in "dau * 2 / 1d"; "" for a value that is not worked out
	Working    string // the formula with its values, as in "1,000,000 × 2 ÷ 1 d"
}

// A Demo animates writes flowing to rows, one step for each value of a setting.
type Demo struct {
	Frame
	Steps []DemoStep
	Board Link
}

// A DemoStep holds one run's figures. Rates are a second.
type DemoStep struct {
	Label      string  `json:"label"` // as in "16 rows"
	Status     string  `json:"status"`
	Rows       int     `json:"rows"`
	Offered    float64 `json:"offered"`
	Throughput float64 `json:"throughput"`
	Failed     float64 `json:"failed"`
	ErrorRate  string  `json:"errorRate"` // the share of the writes that failed, as in "86%"
	Shortfall  float64 `json:"shortfall"`
	Waiting    float64 `json:"waiting"` // the mean length of the database's queues
}

// A Level is a puzzle, with every combination of its knobs already simulated.
type Level struct {
	Frame
	Brief    string
	Hint     string   // may be ""
	Goals    []string // as in "p99 latency under 100 ms"
	Budget   string   // the goal on cost, as in "at most 16 USD/mo"; "" without one
	Knobs    []Knob
	Outcomes []Outcome // the last knob varies fastest
	Start    int       // index of the outcome that the reader sees first; it fails
	Cheapest int       // index of the cheapest outcome that passes
	Board    Link
}

// A Knob is a setting that the reader may change.
type Knob struct {
	Label   string
	Options []string
}

// An Outcome is the run of one combination.
type Outcome struct {
	Variant        // its Label lists the settings, as in "rows 64, vCPUs 2"
	Choices []int  // the option of each knob
	Cost    string // as in "8 USD/mo"
	Rows    []Row  // with one cell each; the same labels in every outcome
}
