package diag

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known name most like a wrong one, or "" if none is like it.
func Nearest(wrong string, known []string) string {
	if len(wrong) > 200 {
		return ""
	}
	wrong = strings.ToLower(wrong)
	reach := max(2, len(wrong)/3)
	nearest, least := "", reach+1
	for _, name := range slices.Sorted(slices.Values(known)) {
		lower := strings.ToLower(name)
		distance := levenshtein.ComputeDistance(wrong, lower)
		if distance >= max(len(wrong), len(name)) {
			continue
		}
		if len(wrong) >= 3 && (strings.HasPrefix(lower, wrong) || strings.HasSuffix(lower, wrong)) {
			distance = min(distance, reach)
		}
		if distance < least {
			nearest, least = name, distance
		}
	}
	return nearest
}

// Suggest ends a message about a wrong name with the nearest known one, or else with a short list of them all.
func Suggest(wrong string, known []string) string {
	if nearest := Nearest(wrong, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(known) == 0 || len(known) > 30 {
		return ""
	}
	return "; choose from " + strings.Join(slices.Compact(slices.Sorted(slices.Values(known))), ", ")
}
