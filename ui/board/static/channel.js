// Events on their way to Python. Each is repeated until it is acknowledged.
// A live event describes its whole gesture so far, so a newer one replaces it and a drag can outrun the server.
// One request is in flight at a time, or two during a drag, so that Python fits one while the browser draws the other.

const RETRY_MS = 4000;
const OVERLAP_AFTER_MS = 15;
const OVERLAP_BELOW_MS = 200; // with slower answers, a second request would only make the picture lag

export class Channel {
  client = Math.random().toString(36).slice(2);
  queue = [];
  seq = 0;
  /** The last event and the time of each request that has had no answer. */
  flights = [];
  overlaps = false;

  constructor(board) {
    this.board = board;
  }

  get sent() {
    return this.flights.at(-1)?.seq ?? 0;
  }

  get idle() {
    return this.queue.length === 0;
  }

  send(name, value = null, live = false) {
    if (this.board.intercept(name, value, live)) return;
    const last = this.queue.at(-1);
    if (last && last.seq > this.sent && (last.name === "continue" || (last.live && last.name === name))) this.queue.pop();
    this.queue.push({ seq: ++this.seq, name, value, live });
    this.flush();
  }

  pending(name) {
    return this.queue.some((event) => event.name === name);
  }

  receive(frame, post) {
    const acknowledged = frame.client === this.client ? frame.acknowledged : 0;
    const answered = this.flights.findLast(({ seq }) => seq <= acknowledged);
    // Two frames that arrive together are drawn as one, which a page that sends its parts only once cannot afford.
    this.overlaps = answered && performance.now() - answered.time < OVERLAP_BELOW_MS && !frame.ahead && !frame.unfinished;
    this.queue = this.queue.filter(({ seq }) => seq > acknowledged);
    this.flights = frame.visit === this.visit ? this.flights.filter(({ seq }) => seq > acknowledged) : [];
    Object.assign(this, { post, visit: frame.visit });
    if (!this.flights.length) this.land();
    if (frame.unfinished && this.idle) this.send("continue");
    this.flush();
  }

  land() {
    this.flights = [];
    clearTimeout(this.retry);
  }

  flush() {
    const last = this.queue.at(-1);
    const [first, second] = this.flights;
    if (!last || last.seq <= this.sent || second) return;
    if (first && !(this.overlaps && last.live && performance.now() - first.time > OVERLAP_AFTER_MS)) return;
    this.flights.push({ seq: last.seq, time: performance.now() });
    this.post({ visit: this.visit, client: this.client, events: this.queue, lit: this.board.lit });
    clearTimeout(this.retry);
    this.retry = setTimeout(() => {
      this.land();
      this.flush();
    }, RETRY_MS);
  }
}
