// One edit on a panel, from press to release, whether it comes from a pointer or from the keyboard.

const SNAP_PIXELS = 8;
const BRUSH_RADIUS = 30;
const BRUSH_EVERY_MS = 70;
const BRUSH_BURST = 5;

export class Gesture {
  /** The gesture that the cell's tool starts at (x, y), on `mark` if there is one; null if there is nothing to do. */
  static start(cell, x, y, mark) {
    const { tool, variant, spec } = cell.toolbar;
    const { board, scene } = cell;
    if (["place", "brush"].includes(tool.gesture)) {
      const gesture = new Gesture(cell, spec.event, { tool: tool.name, variant });
      if (tool.gesture === "brush") gesture.startBrush(x, y);
      gesture.move(x, y);
      return gesture;
    }
    if (mark?.event) {
      const value = { tool: tool.name, id: mark.id, from: mark.at };
      if (tool.gesture === "pick") {
        board.channel.send(mark.event, value);
        return null;
      }
      return new Gesture(cell, mark.event, value, [scene.x(mark.at[0]) - x, scene.y(mark.at[1]) - y]);
    }
    if (!cell.spec.cursor) return null;
    const gesture = new Gesture(cell, cell.spec.cursor.event, {});
    gesture.move(x, y);
    return gesture;
  }

  constructor(cell, event, value, offset = [0, 0]) {
    Object.assign(this, { cell, event, value, offset, sent: false });
    cell.board.begin(this);
  }

  toData(x, y) {
    const { scene } = this.cell;
    const { left, right, top, bottom } = scene.box;
    return [scene.x.invert(Math.min(right, Math.max(left, x))), scene.y.invert(Math.min(bottom, Math.max(top, y)))];
  }

  startBrush(x, y) {
    this.radius = BRUSH_RADIUS * this.cell.scene.theme.zoom;
    this.cell.pointer = { x, y };
    const dab = () => {
      const [distance, angle] = [this.radius * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      const { x, y } = this.cell.pointer;
      this.value.path = [...(this.value.path ?? []), this.toData(x + distance * Math.cos(angle), y + distance * Math.sin(angle))];
    };
    for (let k = 0; k < BRUSH_BURST; k++) dab();
    this.timer = setInterval(() => {
      dab();
      this.send(true);
    }, BRUSH_EVERY_MS);
  }

  move(x, y) {
    const pointer = { x: x + this.offset[0], y: y + this.offset[1], radius: this.radius };
    this.value.to = this.toData(pointer.x, pointer.y);
    this.cell.point(this.value.tool ? pointer : null);
    this.send(true);
  }

  send(live) {
    const { board, scene, spec } = this.cell;
    const away = ([x]) => Math.abs(x - this.value.to[0]);
    const reach = [scene.x, scene.y].map(({ invert }) => Math.abs(invert(SNAP_PIXELS) - invert(0)));
    // A tool reports its whole gesture; the cursor reports the nearest of its stops.
    const value = this.value.tool ? { ...this.value, reach } : spec.cursor.stops.reduce((a, b) => (away(b) < away(a) ? b : a))[1];
    this.sent = true;
    board.channel.send(this.event, value, live);
  }

  /** A gesture that never moved has sent nothing, and changes nothing. */
  end(keep = true) {
    clearInterval(this.timer);
    if (this.sent && keep) this.send(false);
    else if (this.sent) this.cell.board.channel.send("cancel");
    this.cell.board.end(this);
  }
}
