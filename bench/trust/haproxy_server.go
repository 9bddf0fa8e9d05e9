//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
)

// A haproxy is the proxy and the servers behind it, whose sockets are in its folder.
type haproxy struct {
	*daemon
	version  string
	backends map[string][]*backend // by the case's name
}

// balanceRules are HAProxy's names for the model's routing rules.
var balanceRules = map[string]string{"": "roundrobin", "round_robin": "roundrobin", "random": "random(1)", "two_choices": "random(2)", "least_loaded": "leastconn"}

func nodeName(c proxyCase, node int) string { return fmt.Sprint(c.Name, node) }

// config gives each case a backend, which the request's path chooses.
func (h *haproxy) config(cases []proxyCase) string {
	var text strings.Builder
	fmt.Fprintf(&text, `global
  nbthread 1
defaults
  mode http
  retries 0
  timeout connect 1h
  timeout client 1h
  timeout server 1h
frontend all
  bind %s
  monitor-uri /ready
  use_backend %%[path,word(1,/)]
`, h.socket())
	for _, c := range cases {
		fmt.Fprintf(&text, "backend %s\n  balance %s\n", c.Name, balanceRules[c.Routing])
		// "random" draws from a hash ring, which the largest weight makes as even as it can be.
		options := "weight 256"
		if c.Checked {
			options += fmt.Sprintf(" check inter %dms fall %d", c.CheckEvery().Milliseconds(), missedChecks)
		}
		if c.QueueTimeout > 0 {
			options += " maxconn 1"
			fmt.Fprintf(&text, "  timeout queue %dms\n", c.QueueTimeout.Milliseconds())
		}
		if c.Timeout > 0 {
			fmt.Fprintf(&text, "  timeout server %dms\n", c.Timeout.Milliseconds())
		}
		for node := range c.Nodes {
			fmt.Fprintf(&text, "  server node%d %s %s\n", node, h.path(nodeName(c, node)), options)
		}
	}
	return text.String()
}

// startHAProxy returns once the proxy answers. Unless it fails, the caller must call stop.
func startHAProxy(ctx context.Context, cases []proxyCase) (*haproxy, error) {
	banner, err := exec.Command("haproxy", "-v").Output()
	if err != nil {
		return nil, fmt.Errorf("%w; on Debian, install the haproxy package and put /usr/sbin on the PATH", err)
	}
	h := &haproxy{backends: map[string][]*backend{}}
	h.version, _, _ = strings.Cut(strings.TrimPrefix(string(banner), "HAProxy version "), "-")
	h.daemon, err = newDaemon(256)
	if err != nil {
		return nil, err
	}
	err = h.startBackends(cases)
	if err == nil {
		err = h.start(ctx, h.config(cases), exec.Command("haproxy", "-db", "-q", "-f", h.configFile()))
	}
	if err != nil {
		h.stop()
		return nil, err
	}
	return h, nil
}

func (h *haproxy) startBackends(cases []proxyCase) error {
	for i, c := range cases {
		for node := range c.Nodes {
			work := meanWork
			if c.Slow && node == 0 {
				work *= slowFactor
			}
			b, err := startBackend(h.path(nodeName(c, node)), work, c.Reaction, uint64(100*i+node))
			if err != nil {
				return err
			}
			h.backends[c.Name] = append(h.backends[c.Name], b)
		}
	}
	return nil
}

func (h *haproxy) stop() {
	h.daemon.stop()
	for _, nodes := range h.backends {
		for _, b := range nodes {
			b.Close()
		}
	}
}

// fails sends one request for a case, and reports whether the proxy answered it with an error.
func (h *haproxy) fails(ctx context.Context, name string) (bool, error) {
	// The client would send a GET again if its connection closed.
	status, err := h.status(ctx, http.MethodPost, name)
	if errors.Is(err, io.EOF) { // HAProxy just hangs up when a connection that it has reused breaks
		return true, nil
	}
	return status != http.StatusOK, err
}
