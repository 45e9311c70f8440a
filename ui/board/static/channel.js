// Events on their way to Python. One request is in flight at a time, and each event is repeated until acknowledged.
// A live event describes its whole gesture so far, so a newer one replaces it and a drag can outrun the server.

const RETRY_MS = 4000;

export class Channel {
  client = Math.random().toString(36).slice(2);
  queue = [];
  seq = 0;
  inFlight = 0;

  constructor(board) {
    this.board = board;
  }

  send(name, value = null, live = false) {
    if (this.board.intercept(name, value, live)) return;
    const last = this.queue.at(-1);
    if (last && last.seq > this.inFlight && (last.name === "continue" || (last.live && last.name === name))) this.queue.pop();
    this.queue.push({ seq: ++this.seq, name, value, live });
    this.flush();
  }

  get idle() {
    return this.queue.length === 0;
  }

  pending(name) {
    return this.queue.some((event) => event.name === name);
  }

  receive(frame, post) {
    const acknowledged = frame.client === this.client ? frame.acknowledged : 0;
    this.queue = this.queue.filter((event) => event.seq > acknowledged);
    if (acknowledged >= this.inFlight || frame.visit !== this.visit) this.land();
    Object.assign(this, { post, visit: frame.visit });
    if (frame.unfinished && this.idle) this.send("continue");
    this.flush();
  }

  land() {
    this.inFlight = 0;
    clearTimeout(this.retry);
  }

  flush() {
    if (this.inFlight || this.idle) return;
    this.inFlight = this.queue.at(-1).seq;
    this.post({ visit: this.visit, client: this.client, events: this.queue, lit: this.board.lit });
    this.retry = setTimeout(() => {
      this.land();
      this.flush();
    }, RETRY_MS);
  }
}
