// The keyboard on a panel: a crosshair that stands in for the pointer.
import { set } from "../render/dom.js";
import { Gesture, nearestSquare } from "./gesture.js";
import { inside, nearest, targets } from "../render/scene.js";

export const KEYS_HELP =
  "N and P step through the marks. Arrow keys move the chosen mark, or else a crosshair; Shift moves further. " +
  "Enter uses the tool at the crosshair. Escape lets go.";
const SQUARES_HELP = "Arrow keys take the next square.";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAUSE_MS = 400;

export function listenToKeys(cell) {
  const { stage, board } = cell;
  let held = null; // which mark is chosen: its position changes with each frame, so only its identity is kept
  let gesture = null;
  let timer;
  let square = null; // where the arrows have got to, which may be ahead of the last frame

  const same = (mark) => held && mark.id === held.id && mark.event === held.event && mark.linked === held.linked;

  function crosshair() {
    const { left, right, top, bottom } = cell.scene.box;
    return cell.pointer ?? { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  function finish() {
    clearTimeout(timer);
    if (gesture && board.gesture === gesture) gesture.end();
    gesture = null;
  }

  function choose(mark) {
    finish();
    held = mark ?? null;
    board.pin(mark?.linked ? mark.id : null);
    if (mark) cell.point({ x: mark.x, y: mark.y });
  }

  function step(direction) {
    const marks = targets(cell.scene).filter(({ x, y }) => inside(cell.scene, x, y));
    marks.sort((a, b) => a.linked - b.linked || (a.event ?? "").localeCompare(b.event ?? "") || a.id - b.id);
    const place = marks.findIndex(same);
    choose(marks.at(place < 0 ? Math.min(0, direction) : (place + direction) % marks.length));
  }

  function nextSquare([dx, dy]) {
    const { scene, spec } = cell;
    if (board.gesture !== gesture) gesture = null;
    const [column, row] = gesture || (square && board.pending(spec.squares.name)) ? square : spec.squares.at;
    // From between two squares, a step goes to the nearer one on that side.
    const stepped = (from, by) => (by > 0 ? Math.floor(from) + 1 : by < 0 ? Math.ceil(from) - 1 : from);
    square = nearestSquare(spec.squares, [stepped(column, dx), stepped(row, -dy)]);
    const [x, y] = [scene.x(square[0]), scene.y(square[1])];
    gesture = gesture ? gesture.move(x, y) : Gesture.start(cell, x, y);
    clearTimeout(timer);
    timer = setTimeout(finish, PAUSE_MS);
  }

  function nudge([dx, dy], far) {
    if (cell.spec.squares) return nextSquare([dx, dy]);
    const { left, right, top, bottom } = cell.scene.box;
    if (board.gesture !== gesture) gesture = null; // something else, such as Undo, has ended it
    const [from, stride] = [crosshair(), far ? 20 : 4];
    const x = Math.min(right, Math.max(left, from.x + dx * stride));
    const y = Math.min(bottom, Math.max(top, from.y + dy * stride));
    const mark = targets(cell.scene).find(same);
    if (!gesture && mark?.event && cell.toolbar.tool.gesture === "drag") {
      gesture = Gesture.start(cell, mark.x, mark.y, mark);
    }
    if (!gesture) return cell.point({ x, y });
    gesture.move(x, y);
    clearTimeout(timer);
    timer = setTimeout(finish, PAUSE_MS);
  }

  function use() {
    const { x, y } = crosshair();
    const under = nearest(cell.scene, x, y, 14 * cell.scene.theme.zoom);
    const mark = under && same(under) ? under : (targets(cell.scene).find((t) => same(t) && Math.hypot(t.x - x, t.y - y) < 1) ?? under);
    if (cell.toolbar.tool.gesture === "drag") return choose(held ? null : mark);
    choose(null);
    Gesture.start(cell, x, y, mark)?.end();
  }

  const actions = { n: () => step(1), p: () => step(-1), Enter: use, " ": use, Escape: () => choose(null) };
  set(stage, {
    onkeydown: (event) => {
      const action = event.key in ARROWS ? () => nudge(ARROWS[event.key], event.shiftKey) : (actions[event.key] ?? actions[event.key.toLowerCase()]);
      if (!action || !cell.scene || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    },
    onpointerdown: () => (held = null),
    onblur: () => {
      finish();
      held = null;
      cell.point(null);
    },
  });

  // After each frame the crosshair goes to the chosen mark, which Undo or a refit may have moved.
  return () => {
    if (cell.spec.squares) set(stage, { "aria-description": SQUARES_HELP });
    const mark = held && !board.gesture && cell.toolbar.tool.gesture === "drag" && targets(cell.scene).find(same);
    if (mark) cell.pointer = { x: mark.x, y: mark.y };
  };
}
