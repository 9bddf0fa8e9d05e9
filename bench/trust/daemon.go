//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A daemon is one HTTP server's process, in a folder of its own. It listens only on a Unix socket there.
type daemon struct {
	dir     string
	process *exec.Cmd // nil until it has started
	client  *http.Client
}

// newDaemon makes the folder, and a client that keeps so many connections open. Unless it fails, the caller must call stop.
func newDaemon(connections int) (*daemon, error) {
	dir, err := os.MkdirTemp("", "loadbook-trust")
	if err != nil {
		return nil, err
	}
	d := &daemon{dir: dir}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", d.socket())
	}
	d.client = &http.Client{Timeout: time.Minute, Transport: &http.Transport{DialContext: dial, MaxIdleConnsPerHost: connections}}
	return d, nil
}

func (d *daemon) path(name string) string { return filepath.Join(d.dir, name) }
func (d *daemon) socket() string          { return d.path("socket") }
func (d *daemon) configFile() string      { return d.path("config") }

// start writes the config file, starts the process, and returns once that answers at /ready.
func (d *daemon) start(ctx context.Context, config string, process *exec.Cmd) error {
	if err := os.WriteFile(d.configFile(), []byte(config), 0o666); err != nil {
		return err
	}
	process.Stderr = os.Stderr
	if err := process.Start(); err != nil {
		return err
	}
	d.process = process
	var err error
	for range 200 {
		if _, err = d.status(ctx, http.MethodGet, "ready"); err == nil {
			return nil
		}
		time.Sleep(25 * time.Millisecond)
	}
	return fmt.Errorf("%s did not start: %w", process.Args[0], err)
}

func (d *daemon) stop() {
	if d.process != nil {
		d.process.Process.Kill()
		d.process.Wait()
	}
	os.RemoveAll(d.dir)
}

// status sends one request, and returns the status of its answer.
func (d *daemon) status(ctx context.Context, method, path string) (int, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://localhost/"+path, nil)
	if err != nil {
		return 0, err
	}
	response, err := d.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}
