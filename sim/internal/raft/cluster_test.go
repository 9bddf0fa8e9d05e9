package raft

import (
	"math/rand/v2"
	"slices"
	"sort"
	"time"
)

const ms = time.Millisecond

// A cluster runs a group on a network that a test controls. Commands are numbers from 1.
type cluster struct {
	config  Config
	now     time.Duration
	random  *rand.Rand
	events  []event // the next is last
	members []*member
	delay   func() time.Duration
	loss    float64
	checker

	// tamper, unless it is nil, is called just before a replica takes a message. It is how a bug is planted.
	tamper func(r *Replica[int], m *Message[int])
}

type event struct {
	at time.Duration
	do func()
}

type member struct {
	Replica[int]
	cluster    *cluster
	down, hung bool
	side       int
	held       []Message[int] // while it hangs
	wakeAt     time.Duration
}

func newCluster(seed uint64, config Config, delay time.Duration) *cluster {
	c := &cluster{config: config, random: rand.New(rand.NewPCG(seed, 0)), delay: func() time.Duration { return delay }}
	c.checker = newChecker()
	for id := range config.Replicas {
		m := &member{cluster: c}
		c.members = append(c.members, m)
		m.Start(config, id, m)
		m.setTimer()
	}
	return c
}

func (c *cluster) at(at time.Duration, do func()) {
	place := sort.Search(len(c.events), func(i int) bool { return c.events[i].at <= at })
	c.events = slices.Insert(c.events, place, event{at, do})
}

// runUntil stops early once a rule has been broken.
func (c *cluster) runUntil(end time.Duration) {
	for c.broken == "" && len(c.events) > 0 && c.events[len(c.events)-1].at <= end {
		next := c.events[len(c.events)-1]
		c.now, c.events = next.at, c.events[:len(c.events)-1]
		next.do()
	}
	c.now = end
}

func (c *cluster) leaders() []*member {
	return slices.DeleteFunc(slices.Clone(c.members), func(m *member) bool { return m.role != Leader || m.down || m.hung })
}

func (m *member) Now() time.Duration { return m.cluster.now }
func (m *member) Uniform() float64   { return m.cluster.random.Float64() }

func (m *member) Send(message Message[int]) {
	c, to := m.cluster, m.cluster.members[message.To]
	message.Entries = slices.Clone(message.Entries)
	if m.side == to.side && c.random.Float64() >= c.loss {
		c.at(c.now+c.delay(), func() { to.receive(message) })
	}
}

func (m *member) receive(message Message[int]) {
	switch {
	case m.down:
	case m.hung:
		m.held = append(m.held, message)
	default:
		if tamper := m.cluster.tamper; tamper != nil {
			tamper(&m.Replica, &message)
		}
		m.Step(&message)
		m.setTimer()
	}
}

func (m *member) setTimer() {
	c := m.cluster
	due := max(m.Due(), c.now)
	if m.wakeAt > c.now && m.wakeAt <= due {
		return
	}
	m.wakeAt = due
	c.at(due, func() {
		if m.wakeAt == due && !m.down && !m.hung {
			m.Tick()
			m.setTimer()
		}
	})
}

// recover ends a crash or a hang.
func (m *member) recover() {
	held := m.held
	if m.down {
		m.Restart()
		held = nil
	}
	m.down, m.hung, m.held = false, false, nil
	for _, message := range held {
		m.receive(message)
	}
	m.setTimer()
}
