package design

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/loadbook/internal/base/field"
	"example.com/loadbook/sim"
)

// policies are the settings that only say how a part is used, so that a level may open them with no bounds.
// Each is listed under its owner, since a name that is harmless in one kind may be free capacity in the next.
var policies = map[string]string{
	"balancer": "routing load_age health_check.every health_check.misses spread_over eject.after eject.for avoid_tried",
	"cache":    "ttl ttl_jitter coalesce serve_stale placement virtual_nodes health_check.every health_check.misses on_write",
	"database": queuePolicies + " connections rows routing load_age aggregate estimate.followers estimate.writes_per_follower estimate.target " +
		"resize.watch resize.target resize.grow_above resize.shrink_below resize.shrink_after resize.max_rows",
	"limiter": "limit burst window sliding max_wait per_key",
	"queue":   queuePolicies + " queue_limit batch linger consumers partitions reply redeliver.after redeliver.attempts redeliver.backoff redeliver.max_backoff",
	"service": queuePolicies + " queue_limit hedge_after threads idempotent interrupt adaptive_limit.min adaptive_limit.max " +
		"on_demand.keep autoscale.target autoscale.every autoscale.calm",
	"store": queuePolicies + " connections placement virtual_nodes copy_rate write_quorum read_quorum read_from leaderless idempotent " +
		"consensus.heartbeat consensus.election_timeout",
	"users": retryPolicies,
	"flow":  "then read_from priority update",
	"call":  retryPolicies + " then read_from priority update at_once hedge_after optional wait breaker.open_above breaker.over breaker.open_for bulkhead bulkhead_wait",
}

const (
	queuePolicies = "order queue_timeout codel.target codel.interval"
	retryPolicies = "timeout retries backoff max_backoff retry_jitter retry_budget deadline cancel throttle"
)

// settingsOf lists the dotted paths of a struct's settings, down to those that hold no others.
func settingsOf(t reflect.Type) []string {
	var paths []string
	for _, f := range field.Of(t) {
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if inner.Kind() != reflect.Struct {
			paths = append(paths, f.Name)
			continue
		}
		for _, below := range settingsOf(inner) {
			paths = append(paths, f.Name+"."+below)
		}
	}
	return paths
}

// isRestricted reports whether fairness.go, or the rules on paths, have anything to say of a setting.
func isRestricted(owner string, path []string) bool {
	first := path[0]
	lists := slices.Concat(records, detours, machines, unpriced, []string{"regions", "failover", "fan_out"})
	switch owner {
	case "flow":
		lists = slices.Concat(load, amounts, []string{"path"})
	case "call":
		lists = slices.Concat(amounts, detours, []string{"path"})
	}
	setsSize := slices.Contains(scalers, first) && (path[1] == "min" || path[1] == "max")
	return slices.ContainsFunc(path, isSpeed) || slices.Contains(lists, first) || setsSize
}

func TestEverySettingIsAPolicyOrIsRestricted(t *testing.T) {
	owners := map[string]reflect.Type{"flow": reflect.TypeFor[sim.Flow](), "call": reflect.TypeFor[sim.Call]()}
	for kind, part := range sim.Kinds() {
		owners[kind] = reflect.TypeOf(part).Elem()
	}
	var names []string
	for owner, settings := range owners {
		free := strings.Fields(policies[owner])
		for _, setting := range settingsOf(settings) {
			path := strings.Split(setting, ".")
			names = append(names, path...)
			switch isFree, restricted := slices.Contains(free, setting), isRestricted(owner, path); {
			case isFree && restricted:
				t.Errorf("a %s's %s is restricted, so remove it from the policies", owner, setting)
			case !isFree && !restricted:
				t.Errorf("a level could open a %s's %s with no bounds; if it is a speed, an amount of work or capacity with no price, list it in fairness.go, and otherwise among this test's policies", owner, setting)
			}
			free = slices.DeleteFunc(free, func(name string) bool { return name == setting })
		}
		if len(free) > 0 {
			t.Errorf("a %s has no %v", owner, free)
		}
	}
	for _, name := range slices.Concat(speeds, load, amounts, records, detours, machines, scalers, unpriced) {
		if !slices.Contains(names, name) {
			t.Errorf("fairness.go lists %s, which is no setting", name)
		}
	}
}
