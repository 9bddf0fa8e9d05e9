package store

import (
	"example.com/loadbook/sim/internal/machine"
)

// A keyCopy is one try at moving a key. Its record is read at the old shard, and written at the new one.
// It then takes the record's lock, so that no write is under way, and hands the key over. If the record
// has changed meanwhile, it is first written again, with the lock held.
type keyCopy struct {
	owner    *resharder
	key      int64
	from, to *shard
	task     *machine.Request // at the old shard; nil once the try is over
	version  int64            // that was last sent
	isLocked bool

	sendings int64 // so far; each message has the number of its own
	missing  int   // replicas that the last sending has yet to reach
	unheard  int   // messages of the last sending
	inFlight int   // messages of any
}

// startCopy reports false if either shard is unable to take part.
func (r *resharder) startCopy(key int64) bool {
	from, to := &r.shards[r.migration.From.Place(key)], &r.shards[r.migration.To.Place(key)]
	source := r.replication.leaderOf(from)
	if source == nil || !r.canTake(source, to) {
		return false
	}
	c := r.copies.Get()
	*c = keyCopy{owner: r, key: key, from: from, to: to, task: r.NewBackgroundTask()}
	c.task.Node, c.task.Waiter, c.task.Read = source, (*sourceOf)(c), true
	c.task.SetHost(source)
	r.underWay++
	r.ReadRows(c.task, 1, r.onRead)
	return true
}

func (r *resharder) canTake(source *machine.Node, to *shard) bool {
	reached := 0
	for _, n := range to.nodes {
		if r.Network.Reaches(source, n) {
			reached++
		}
	}
	leader := r.replication.leaderOf(to)
	return leader != nil && r.Network.Reaches(source, leader) && reached >= r.writeQuorum
}

// A sourceOf is a copy as the waiter of its task, which is told only if the old shard's node dies.
type sourceOf keyCopy

func (s *sourceOf) Answered(*machine.Request) { (*keyCopy)(s).end(false) }

func copyOf(task *machine.Request) *keyCopy { return (*keyCopy)(task.Waiter.(*sourceOf)) }

func (r *resharder) read(task *machine.Request) { copyOf(task).send() }

func (c *keyCopy) send() {
	r, source := c.owner, c.task.Node
	if !r.canTake(source, c.to) {
		c.end(false)
		return
	}
	c.version, c.missing, c.unheard = r.records.find(c.key).current(), r.writeQuorum, 0
	c.sendings++
	for _, n := range c.to.nodes {
		if !r.Network.Reaches(source, n) {
			continue
		}
		message := r.NewBackgroundTask()
		message.Node, message.Waiter, message.Value = n, c, c.sendings
		message.SendFrom(source)
		c.unheard++
		c.inFlight++
		r.channel.Send(message, n, 0, r.onArrived)
	}
}

func (r *resharder) arrived(message *machine.Request) {
	if message.Cancelled != nil || message.Node.Down {
		message.Cancelled = r.Dead
		machine.TellWaiter(message)
		return
	}
	r.workOn(message)
}

// Answered is told that a replica of the new shard has the record, or never will.
func (c *keyCopy) Answered(message *machine.Request) {
	isAwaited := c.task != nil && message.Value == c.sendings && c.missing > 0
	isDurable := message.Cancelled == nil
	message.Release()
	c.inFlight--
	if !isAwaited {
		c.freeIfDone()
		return
	}
	c.unheard--
	if isDurable {
		c.missing--
	}
	switch r := c.owner; {
	case c.unheard < c.missing || c.task.Cancelled != nil:
		c.end(false)
	case c.missing > 0:
	case r.settings.Leaderless:
		c.end(true)
	case c.isLocked:
		r.compare(c.task)
	default:
		r.lockOf(c.task.Node, c.key).Acquire(c.task, r.onLocked)
	}
}

// locked goes on in an event of its own, since a lock cannot be let go while it is being handed over.
func (r *resharder) locked(task *machine.Request) { task.After(0, r.onCompare) }

func (r *resharder) compare(task *machine.Request) {
	c := copyOf(task)
	c.isLocked = true
	switch {
	case r.replication.leaderOf(c.from) != task.Node:
		c.end(false)
	case r.records.find(c.key).current() != c.version:
		c.send()
	default:
		c.end(true)
	}
}

func (c *keyCopy) end(arrived bool) {
	r, task := c.owner, c.task
	if arrived {
		r.handOver(c.key)
	} else {
		r.again = append(r.again, c.key)
	}
	c.task = nil
	c.freeIfDone()
	r.underWay--
	task.ReleaseAll()
	task.Release()
	r.proceed()
}

func (c *keyCopy) freeIfDone() {
	if c.task == nil && c.inFlight == 0 {
		c.owner.copies.Put(c)
	}
}

// handOver gives a key's current version to every replica of its new shard. One that is down has it when it is back.
// The old shard's log may still apply or undo writes of the key, so it is left with a record that no longer counts.
func (r *resharder) handOver(key int64) {
	if record := r.records.find(key); record != nil {
		if !r.settings.Leaderless {
			record = r.records.move(key)
		}
		for replica := range r.records.replicas {
			record.set(replica, record.current())
		}
	}
	r.migration.Arrive(key)
	r.moved.N++
	r.moving.N--
}
