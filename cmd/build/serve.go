package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/loadbook/internal/diag"
	"example.com/loadbook/internal/output"
	"example.com/loadbook/internal/pipeline"
	"example.com/loadbook/internal/preview"
	"example.com/loadbook/internal/quantity"
	"example.com/loadbook/internal/report"
)

type serveCommand struct {
	Addr string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (default: ${default}). Port 0 picks a free one."`
}

func (*serveCommand) Help() string {
	return "It writes no files, and shows drafts too.\n\nExample:\n  loadbook serve --addr 127.0.0.1:9000"
}

func (s *serveCommand) Run(c *call) error {
	folder, err := c.open()
	if err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(s.Addr)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return usagef("--addr takes a host and a port, as in 127.0.0.1:8080")
	}
	listener, err := preview.Listen(s.Addr)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.stdout, "Serving at http://%s/ (Ctrl+C stops it)\n", reachable(listener.Addr().(*net.TCPAddr)))

	ctx, stop := signal.NotifyContext(c.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	runner := c.runner()
	var p *pipeline.Project
	var named atomic.Pointer[string]
	return preview.Serve(ctx, listener, preview.Config{
		Watch: func() []string {
			paths := []string{filepath.Join(c.Site, "content"), filepath.Join(c.Site, "templates"), c.catalogPath()}
			if name := named.Load(); name != nil && *name != "" {
				paths = append(paths, filepath.Join(c.Site, *name))
			}
			return paths
		},
		Build: func(ctx context.Context) (output.Files, []diag.Problem) {
			if p == nil {
				p = c.load(folder, pipeline.Options{Drafts: true})
			} else {
				p.Reload()
			}
			named.Store(new(p.NamedFile()))
			if p.Measure(ctx, runner) != nil {
				return nil, nil
			}
			files := p.Render()
			return files, p.Problems.Sorted()
		},
		Report: func(problems []diag.Problem, took time.Duration) {
			report.Problems(c.stderr, problems)
			fmt.Fprintf(c.stderr, "Updated in %s: %s; %s.\n", report.Elapsed(took), report.Runs(p.Tally), quantity.Counted(len(problems), "problem"))
		},
	})
}

// reachable turns "every interface" into an address that a browser accepts.
func reachable(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return "localhost:" + strconv.Itoa(addr.Port)
	}
	return addr.String()
}
