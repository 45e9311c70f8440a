// Frames that Python has worked out ahead, one for each stop of a slider. Scrubbing paints them with no round trip.

export class Reel {
  frames = new Map();
  /** The stop being shown in place of the latest frame, until Python has caught up with it. */
  showing = null;

  collect({ ahead }) {
    if (ahead?.id !== this.id) this.frames.clear();
    Object.assign(this, { id: ahead?.id, name: ahead?.name });
    for (const [value, frame] of ahead?.frames ?? []) this.frames.set(value, frame);
  }

  /** Notes an event, and says whether the reel can stand in for Python. */
  offers(name, value, live) {
    const known = name === this.name && this.frames.has(value);
    if (name !== "continue") this.showing = known ? { value, released: !live } : null;
    return known && live;
  }

  /** `frame`, with the stop being shown laid over it. */
  over(frame, channel) {
    if (this.showing?.released && !channel.pending(this.name)) this.showing = null;
    const stop = this.showing && this.frames.get(this.showing.value);
    if (!stop) return frame;
    const cells = stop.cells.map((cell, i) => ({ ...cell, figure: cell.figure ?? frame.cells[i].figure }));
    return { ...frame, ...stop, cells, live: true };
  }
}
