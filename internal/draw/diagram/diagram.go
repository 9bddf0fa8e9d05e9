// Package diagram draws a board as boxes and arrows, in HTML and SVG that need no script. It knows no page.
//
// The lab compiles it to WebAssembly, so it imports no library for charts or Markdown.
package diagram

// A Diagram is a board variant as boxes and arrows.
type Diagram struct {
	Title      string // for readers who cannot see it
	Parts      []Part // in the order in which paths first reach them
	Arrows     []Arrow
	RoundTrips []RoundTrip
}

// A Part is one box, or one in each of its regions.
type Part struct {
	Name        string
	Icon        string // one that is not known gives a plain icon
	Label       string
	Size        string   // as in "2 vCPU · 2 GB"
	Details     []string // as in "timeout 1 s"
	Whole       string   // a detail that is true only of all its regions together, as in "64 rows"
	Nodes       int
	Regions     []string // nodes are placed in these round-robin
	RegionNames []string // the same, as the board spells them
	Gathers     bool     // a call goes to all its regions, and not only to the caller's
	Bottleneck  bool
	Replicas    int    // nodes in each shard, if it has shards
	Leaders     []int  // each shard's leading replica, if one leads
	ReadFrom    string // which replicas serve reads: followers, any or nearest; otherwise the leader
	Faults      []Fault
	Load        Load
}

// A Load is how a part fared over the whole run.
type Load struct {
	Text     string   // how busy it was, as in "CPU 43% busy" or "gets 120/s"
	Metered  bool     // the text gives a share of its CPU
	Busy     float64  // which is this
	Troubles []string // as in "240 waiting" or "fails 80/s"
}

// A Fault is something that happens to a part during the run.
type Fault struct {
	Node   int    // or AllNodes or NoNode
	Region string // if set, it hits only the nodes there
	Text   string // as in "down, 20 s to 30 s"
	Fatal  bool   // its nodes are down when the run ends
	Blamed bool   // the part is a bottleneck only where its blamed faults hit
}

const (
	AllNodes = -1 // the Node of a fault that hits a whole part, or a whole region of it
	NoNode   = -2 // the Node of one that only changes how many nodes there are
)

// An Arrow joins two different parts, by name.
type Arrow struct {
	From, To string
	Routes   []string // the flows and calls that pass along it
	Labels   []string // short lines, as in "SQL" or "writes 3,000/s"
	HasLoads bool     // its labels give the rates of flows, which are those of all regions together
	Writes   bool     // some pass along it
	Reads    []string // for each route that reads along it, its own read_from or ""
	Call     Call     // zero unless the arrow is the first hop of a call
}

// A Call is what an arrow tells of the named call that it starts.
type Call struct {
	Title    string // its place in the order and its name, as in "2a. item"
	Purpose  string // whom it is made for, where several routes make calls from one part, as in "for page views"
	Lock     string // says that a store's lock is held through it, if one is
	Spoken   string // its title and purpose, for readers who cannot see it
	Ordered  bool   // the title has a number
	Parallel bool   // and a letter
	Stroke   Stroke
}

// A Stroke is how an arrow is drawn.
type Stroke uint8

const (
	Solid      Stroke = iota
	Dashed            // the call is optional
	Dotted            // the caller does not wait
	DashDotted        // the call is made only after a failure
)

var strokeClasses = [...]string{Solid: "wire", Dashed: "wire optional", Dotted: "wire unawaited", DashDotted: "wire recovery"}

// A RoundTrip is the time between two regions.
type RoundTrip struct{ From, To, Time string }
