//go:build unix

package main

import (
	"context"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
)

// senders is how many requests can be under way at once.
const senders = 16

type nginx struct {
	*daemon
	version string
}

// nginxConfig gives each case a location and a limit of its own.
func nginxConfig(socket string, cases []limitCase) string {
	var zones, locations strings.Builder
	for _, c := range cases {
		fmt.Fprintf(&zones, "limit_req_zone everyone zone=%s:64k rate=%dr/s;\n", c.Name, c.Limit)
		// The burst of nginx counts the requests after the first, and it refuses "burst=0".
		burst := ""
		if c.Burst > 1 {
			burst = fmt.Sprintf(" burst=%d nodelay", c.Burst-1)
		}
		// A "return" would answer before the limit is applied.
		fmt.Fprintf(&locations, "location = /%s { limit_req zone=%[1]s%s; empty_gif; }\n", c.Name, burst)
	}
	return fmt.Sprintf(`daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}
http {
access_log off; keepalive_requests 1000000; limit_req_status 429;
client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
%s
server { listen "unix:%s"; location = /ready { empty_gif; }
%s}}
`, &zones, socket, &locations)
}

// startNginx returns once the server answers. Unless it fails, the caller must call stop.
func startNginx(ctx context.Context, cases []limitCase) (*nginx, error) {
	banner, err := exec.Command("nginx", "-v").CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w; on Debian, install the nginx package and put /usr/sbin on the PATH", err)
	}
	d, err := newDaemon(senders)
	if err != nil {
		return nil, err
	}
	err = d.start(ctx, nginxConfig(d.socket(), cases), exec.Command("nginx", "-p", d.dir, "-c", d.configFile(), "-e", "stderr"))
	if err != nil {
		d.stop()
		return nil, err
	}
	_, version, _ := strings.Cut(strings.TrimSpace(string(banner)), "/")
	return &nginx{d, version}, nil
}

// refuses sends one request to a location.
func (n *nginx) refuses(ctx context.Context, location string) (bool, error) {
	status, err := n.status(ctx, http.MethodGet, location)
	if err == nil && status != http.StatusOK && status != http.StatusTooManyRequests {
		err = fmt.Errorf("nginx answered with status %d", status)
	}
	return status == http.StatusTooManyRequests, err
}
