// Package browsertest holds tests that open what the loadbook binary writes in Chromium.
//
// They need chromium on the PATH, and "npm ci" run in the checkout for ECharts
// and axe-core. Without these they skip, or fail if LOADBOOK_REQUIRE_TOOLS is 1.
// The browser resolves no name, so nothing leaves loopback.
package browsertest
