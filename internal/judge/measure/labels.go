package measure

// The names that readers see for measures and settings.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/loadbook/internal/read/expression"
	"example.com/loadbook/internal/read/spec"
	"example.com/loadbook/sim"
)

var spellings = map[string]string{"vcpu": "vCPU", "ttl": "TTL", "rtt": "round trip", "us": "US", "eu": "EU", "uk": "UK"}

// Words turns a name such as writes_per_vcpu into a label.
func Words(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' })
	for i, word := range words {
		if spelling, ok := spellings[word]; ok {
			words[i] = spelling
		}
	}
	label := strings.Join(words, " ")
	if label == "" || strings.HasPrefix(label, "vCPU") {
		return label
	}
	first, size := utf8.DecodeRuneInString(label)
	return string(unicode.ToUpper(first)) + label[size:]
}

// Place turns a region's name, such as us_west, into a label.
func Place(region string) string {
	words := strings.Split(region, "_")
	for i, word := range words {
		words[i] = Words(word)
	}
	return strings.Join(words, " ")
}

// MidSentence drops the capital from one of our own labels, unless it starts an abbreviation.
func MidSentence(label string) string {
	if len(label) > 1 && label[0] >= 'A' && label[0] <= 'Z' && (label[1] < 'A' || label[1] > 'Z') {
		return strings.ToLower(label[:1]) + label[1:]
	}
	return label
}

// SettingLabel names a setting, as in "Postgres disk sync".
func SettingLabel(s spec.Setting) string {
	label := Words(strings.Join(s.Path, "."))
	if label == "vCPU" {
		label = "vCPUs"
	}
	if s.Part == "" {
		return label
	}
	return s.Part + " " + MidSentence(label)
}

// PartLabel names a part in a sentence. Parts that share a label go by their names.
func (r *Run) PartLabel(part string) string {
	if r.sharesLabel(part) {
		return Words(part)
	}
	return r.ownLabel(part)
}

// FixedLabel is PartLabel within the label of a measure or a setting, which is one text for all the variants.
func (r *Run) FixedLabel(part string) string {
	if r.sharesLabel(part) {
		return Words(part)
	}
	return r.Part(part).FixedLabel
}

// BoxLabel names a part in a diagram. It adds the name that sentences and tables use, if that is not the label.
func (r *Run) BoxLabel(part string) string {
	label := r.ownLabel(part)
	if r.sharesLabel(part) && !strings.EqualFold(label, Words(part)) {
		label += " (" + MidSentence(Words(part)) + ")"
	}
	return label
}

func (r *Run) ownLabel(part string) string {
	return Scope{plan: r.plan, run: r, numbersOnly: true}.Text(r.Part(part).Label, nil)
}

func (r *Run) sharesLabel(part string) bool {
	label := r.Part(part).Label.Value
	return slices.ContainsFunc(r.Parts(), func(other string) bool { return other != part && r.Part(other).Label.Value == label })
}

// RouteName names a flow or a call in the middle of a sentence, with any values in its label filled in.
func (r *Run) RouteName(route string) string {
	if label, ok := r.RouteLabel(route); ok {
		return Scope{plan: r.plan, run: r, numbersOnly: true}.Text(label, nil)
	}
	return MidSentence(Words(route))
}

// FixedRouteName is RouteName within the label of a measure, which is one text for all the variants.
func (r *Run) FixedRouteName(route string) string {
	if r.hasFixedLabel(route) {
		return r.RouteName(route)
	}
	return MidSentence(Words(route))
}

func (r *Run) hasFixedLabel(route string) bool {
	label, ok := r.RouteLabel(route)
	return ok && !expression.HasValues(label)
}

// QuotedRoute sets the name of a flow or a call apart in a sentence of ours.
func (r *Run) QuotedRoute(route string) string { return "“" + r.FixedRouteName(route) + "”" }

// CopyName names one of the times that a call is made, as in "Read 2 of 3". To a reader, a copy is a replica or a hedge.
func (r *Run) CopyName(call string, nth int) string {
	reads, writes := false, false
	for _, e := range r.Edges() {
		if e.Route == call {
			reads, writes = reads || e.Read, writes || e.Write
		}
	}
	noun := "Call"
	if reads && !writes {
		noun = "Read"
	} else if writes && !reads {
		noun = "Write"
	}
	return noun + " " + strconv.Itoa(nth) + " of " + strconv.Itoa(r.Sim.Copies(r.Sim.Calls[call]))
}

// Capital starts a sentence or a heading with some words. A first word with a capital of its own, such as vCPU, is left alone.
func Capital(words string) string {
	word, _, _ := strings.Cut(words, " ")
	if word == "" || word != strings.ToLower(word) {
		return words
	}
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

// Label names a measure for the reader. It names the subject only where another could be meant.
func (t Target) Label() string {
	r, label := t.Run, t.About().Label
	if _, queued := t.With("peak_depth").Value(); t.Measure == "lost" && !queued && t.IsOfPart() {
		label = "Writes lost"
	}
	shared := slices.ContainsFunc(r.result().Columns, func(c sim.Column) bool {
		return c.Measure == t.Measure && c.Subject != "" && c.Subject != t.Subject && !t.Of(c.Subject).IsOfLaterWork()
	})
	if t.IsOfPart() && (shared || t.Measure == "cost") {
		label += " at " + r.FixedLabel(t.Subject)
	} else if !t.IsOfPart() && !t.isOfAllRequests() || t.IsOfLaterWork() {
		label += " of " + r.FixedRouteName(t.Subject)
	}
	if t.Window != "" {
		label += " (" + MidSentence(Words(t.Window)) + ")"
	}
	return label
}

// IsOfPart reports whether the subject is a part.
func (t Target) IsOfPart() bool { return t.Run.Sim.Parts[t.Subject] != nil }

// isOfAllRequests reports whether the subject is the board, or its only flow.
func (t Target) isOfAllRequests() bool {
	_, isFlow := t.Run.Sim.Flows[t.Subject]
	return t.Subject == "" || isFlow && len(t.Run.Sim.Flows) == 1
}

// Requests names the requests that a measure is of, as in: the “reads” requests in “spike”.
func (t Target) Requests() string {
	_, isCall := t.Run.Sim.Calls[t.Subject]
	var words string
	switch {
	case t.isOfAllRequests():
		words = "the requests"
	case t.IsOfPart():
		words = "the requests through " + t.Run.FixedLabel(t.Subject)
	case t.Run.hasFixedLabel(t.Subject):
		words = "the " + t.Run.QuotedRoute(t.Subject)
	case isCall:
		words = "the " + Quoted(t.Subject) + " calls"
	default:
		words = "the " + Quoted(t.Subject) + " requests"
	}
	if t.Window != "" {
		words += " in " + Quoted(t.Window)
	}
	return words
}

// Quoted sets an author's name apart in a sentence of ours.
func Quoted(name string) string { return "“" + MidSentence(Words(name)) + "”" }

// Listed joins one or more names, as in "a, b and c".
func Listed(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
