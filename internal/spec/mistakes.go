package spec

// Mistakes that YAML invites, explained in terms of what to change.

import (
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/loadbook/internal/diag"
)

const quoteValueAdvice = `YAML reads "{{" as a mapping; put the whole text in double quotes`

// In each pattern the group is the place to point at.
var syntaxMistakes = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`^ *(\t)`), "YAML does not allow a tab for indentation; use spaces"},
	{regexp.MustCompile(`^(?:[^"'#]*:|\s*-) +(\{\{)`), quoteValueAdvice},
	{regexp.MustCompile(`^[^"'#]*[{\[][^"'#]*(\{\{)`), quoteValueAdvice},
	{regexp.MustCompile(`^[\s-]*[\w.]+: +[^"'{\[#|>&\s][^#]*?(:)(\s|$)`), `YAML reads ": " as the start of a value; put the whole text in double quotes`},
	{regexp.MustCompile(`^[\s-]*[\w.]+: +([*@%` + "`" + `])`), "YAML does not allow text to start with this character; put the whole text in double quotes"},
	{regexp.MustCompile(`^[\s-]*[a-z_]+(:)[^\s:]+\s*$`), "YAML needs a space after this colon"},
	{regexp.MustCompile(`^[^"'#]*\[[^"'#\]]*\w(\[)`), `YAML reads this "[" as another list; put the whole item in double quotes`},
}

var yamlErrorPattern = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// syntaxProblem explains an error from the YAML parser. That parser often names the line
// where the enclosing value began, so the search for a known cause goes on from there.
func syntaxProblem(source Source, err error) diag.Problem {
	line, message := 1, err.Error()
	if match := yamlErrorPattern.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1]) // no line means the first
		message = match[2]
	}
	for i := max(line, 1) - 1; i < len(source.lines); i++ {
		for _, mistake := range syntaxMistakes {
			if match := mistake.pattern.FindStringSubmatchIndex(source.lines[i]); match != nil {
				at := source.File.Span(source.starts[i]+match[2], match[3]-match[2])
				return diag.Problem{At: at, Severity: diag.Error, Message: mistake.advice}
			}
		}
	}
	if strings.HasPrefix(message, "did not find expected") && line > 0 {
		line++ // the parser counts these from 0
	}
	if strings.HasPrefix(message, "did not find expected key") {
		message = "check the indentation and the quotes from here on"
	}
	at := source.File.Span(source.offset(&cursor{}, line, 1), 0)
	return diag.Problem{At: at, Severity: diag.Error, Message: "this is not valid YAML: " + message}
}

var (
	commaRunPattern  = regexp.MustCompile(`^\d+(,\d+)+`)
	thousandsPattern = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+$|,0\d`)
)

// commasSeparate checks that no comma in a [list] or {mapping} was meant as part of a value.
func (r *reader) commasSeparate(y *yaml.Node) bool {
	runEnd := 0 // of the last run of digits and commas that was judged
	for i := 1; i < len(y.Content); i++ {
		previous, item := y.Content[i-1], y.Content[i]
		isKey := y.Kind == yaml.MappingNode && i%2 == 0
		if previous.Kind != yaml.ScalarNode || previous.Style != 0 || y.Kind == yaml.MappingNode && !isKey {
			continue
		}
		before, after, text := r.text(previous), r.text(item), r.source.File.Text
		digits := before.At.End - (len(before.Value) - len(strings.TrimRight(before.Value, "0123456789")))
		strayKey := isKey && y.Content[i+1].Tag == "!!null" && !strings.HasPrefix(text[after.At.End:], ":")
		run := ""
		if digits >= runEnd {
			run = commaRunPattern.FindString(text[digits:])
			runEnd = digits + len(run)
		}
		at := r.source.File.Span(digits, len(run))
		switch {
		case thousandsPattern.MatchString(run):
			r.fail(diag.Error, at, "YAML splits %s at the comma; write %s for one number, or put a space after the comma for several", run, strings.ReplaceAll(run, ",", ""))
		case strayKey && run != "":
			r.fail(diag.Error, at, "YAML splits %s at the comma; write decimals with a point", run)
		case strayKey && strings.Contains(after.Value, ":"):
			r.fail(diag.Error, after.At, "YAML needs a space after the colon in %q", after.Value)
		case strayKey:
			r.fail(diag.Error, after.At, "%q has no value; if it belongs with what is before it, YAML splits that at the comma: put the whole text in double quotes", after.Value)
		default:
			continue
		}
		return false
	}
	return true
}
