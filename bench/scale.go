//go:build unix

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
)

const lessonsInCourse = 20

// scaleSuite builds large sites from the cache into an empty folder, beside Hugo on the same prose.
func scaleSuite(w workshop) error {
	build := func(name string) func() *exec.Cmd { return w.build(w.path(name), "--cache-dir", w.path("cache")) }
	for name, lessons := range map[string]int{"small": 1000, "large": 10000} {
		if err := writeLessons(w.path(name), lessons, true); err != nil {
			return err
		}
		if _, err := timed(build(name)()); err != nil {
			return err
		}
	}
	if err := againstHugo(w.path("hugo"), build("small")); err != nil {
		return err
	}
	costs, err := inTurn(3, build("small"), build("large"))
	if err != nil {
		return err
	}
	smallSize, smallErr := sizeOf(w.path("small", "public"))
	largeSize, err := sizeOf(w.path("large", "public"))
	show("10,000 lessons against 1,000", "time %.1f, memory %.1f, output %.1f", costs[1].seconds/costs[0].seconds, costs[1].megabytes/costs[0].megabytes, largeSize/smallSize)
	show("10,000 lessons, peak memory", "%.0f MB", costs[1].megabytes)
	return errors.Join(smallErr, err)
}

func againstHugo(hugoSite string, build func() *exec.Cmd) error {
	if skippedForHugo("1,000 lessons") {
		return nil
	}
	if err := errors.Join(writeLessons(hugoSite, 1000, false), writeHugoLayouts(hugoSite)); err != nil {
		return err
	}
	costs, err := inTurn(7, build, hugoBuild(hugoSite))
	if err != nil {
		return err
	}
	ours, hugo := costs[0], costs[1]
	show("1,000 lessons, time against Hugo", "%.2f (%.2f s and %.2f s)", ours.seconds/hugo.seconds, ours.seconds, hugo.seconds)
	show("1,000 lessons, memory against Hugo", "%.2f (%.0f MB and %.0f MB)", ours.megabytes/hugo.megabytes, ours.megabytes, hugo.megabytes)
	return nil
}

// Each lesson's board has a seed of its own, so that each is an entry in the cache.
const lessonBoard = "```board" + `
id: board%[1]d
parts: {users: users, db: postgres}
traffic:
  writes: {path: [users, db], rate: 200/s}
duration: 5s
seed: %[1]d
goals: [p99 < 100ms, cpu < 80%%]
` + "```\n\nIts p99 is {{ board%[1]d.base.p99 }}.\n"

func writeLessons(dir string, lessons int, withBoards bool) error {
	for i := range lessons {
		text := fmt.Sprintf("---\ntitle: Lesson %d\nsummary: One of many.\n---\n\n%s", i, prose(uint64(i)))
		if withBoards {
			text += fmt.Sprintf(lessonBoard, i)
		}
		if err := writeFile(filepath.Join(dir, "content", fmt.Sprint("course", i/lessonsInCourse), fmt.Sprintf("%02d-lesson%d.md", i%lessonsInCourse+1, i)), text); err != nil {
			return err
		}
	}
	return nil
}

func sizeOf(dir string) (bytes float64, err error) {
	err = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			bytes += float64(info.Size())
		}
		return err
	})
	return bytes, err
}
