package markup_test

import (
	"strings"
	"testing"

	"example.com/loadbook/internal/draw/markup"
)

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "",
		"read replica of orders": "read replica|of orders",
		"eu-west + us-east":      "eu-west +|us-east",
		"payments-gateway":       "payments-|gateway",
		"検索サービスのインデックスサーバー": "検索サービス|のインデッ…",
	} {
		if got := strings.Join(markup.Wrap(text, markup.SmallFont, 84, 2), "|"); got != want {
			t.Errorf("%q wraps to %q, want %q", text, got, want)
		}
	}
}

func TestWrapKeepsAQuantityWhole(t *testing.T) {
	for text, want := range map[string]string{
		"cut off from 8 s to 24 s":   "cut off from|8 s to 24 s",
		"from app: ↔ 74 ms":          "from app:|↔ 74 ms",
		"copies at 20 MB/s, at most": "copies at|20 MB/s, at|most",
		"the replica 2 leads":        "the replica 2|leads",
		"1,000,000 USD/mo":           "1,000,000|USD/mo",
	} {
		if got := strings.Join(markup.WrapWhole(text, markup.SmallFont, 90), "|"); got != want {
			t.Errorf("%q wraps to %q, want %q", text, got, want)
		}
	}
}
