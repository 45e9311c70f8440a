// Mouse, pen and touch on a panel.
import { set } from "../render/dom.js";
import { Gesture, nearestSquare } from "./gesture.js";
import { inside, nearest } from "../render/scene.js";
import { listenToTouch } from "./touch.js";
import { leaveBox } from "./waiting.js";

const REACH = { mouse: 14, pen: 16, touch: 24 };
const HELD_RING = 38; // wider than a finger
const DEAD_ZONE = 3; // a click that trembles must not move a point

export function listenToPointer(cell) {
  const { stage, board } = cell;
  let press = null;
  let hovering = null; // the gesture of a tool that needs no press
  let pointedAt = null; // the square under the pointer, if the panel has squares

  function locate(event) {
    const { left, top } = stage.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    return { x, y, mark: press ? null : nearest(cell.scene, x, y, (REACH[event.pointerType] ?? REACH.mouse) * cell.scene.theme.zoom) };
  }

  function down(event) {
    leaveBox(); // first, or what was typed there would end this gesture or undo it
    if (event.button || press || !cell.scene) return;
    // Ending a preview first would flash the fit from before it.
    const preview = hovering?.isPreview && board.gesture === hovering ? Object.assign(hovering, { isPreview: false }) : null;
    if (preview) hovering = null;
    else {
      leave();
      board.gesture?.end();
    }
    const { x, y, mark } = locate(event);
    const selects = cell.toolbar.tool.gesture === "drag";
    const wasPinned = mark?.linked && board.pinned === mark.id;
    if (mark?.linked || !mark) board.pin(selects && mark ? mark.id : null);
    const gesture = preview ?? ((mark || inside(cell.scene, x, y)) && Gesture.start(cell, x, y, mark));
    if (!gesture) return wasPinned && board.pin(null);
    press = { x, y, gesture, wasPinned, id: event.pointerId };
    if (event.pointerType !== "touch") stage.setPointerCapture(event.pointerId); // a finger is captured already
  }

  function hover(x, y) {
    if (!inside(cell.scene, x, y)) leave();
    else if (hovering && board.gesture === hovering) hovering.move(x, y);
    else hovering = Gesture.start(cell, x, y);
  }

  /** Each square is shown once, as the pointer enters it. The one that is chosen is on screen already. */
  function previewSquare(x, y) {
    if (!inside(cell.scene, x, y)) return leave();
    const { squares } = cell.spec;
    const square = String(nearestSquare(squares, [cell.scene.x.invert(x), cell.scene.y.invert(y)]));
    if (square === pointedAt) return;
    pointedAt = square;
    if (!board.gesture && square === String(squares.at)) return;
    hover(x, y);
    hovering.isPreview = true;
  }

  function leave() {
    pointedAt = null;
    if (hovering && board.gesture === hovering) hovering.end(false);
    hovering = null;
    board.hover(null);
  }

  function move(event) {
    if (!cell.scene || (press && press.id !== event.pointerId)) return;
    const { x, y, mark } = locate(event);
    if (!press) {
      if (cell.toolbar.tool.gesture === "hover") hover(x, y);
      else if (cell.spec.squares) previewSquare(x, y);
      board.hover(mark?.linked ? mark.id : null);
      const { gesture } = cell.toolbar.tool;
      const cursors = { drag: mark?.event ? "grab" : cell.spec.cursor ? "ew-resize" : mark || cell.spec.squares ? "pointer" : "", pick: mark?.event ? "pointer" : "" };
      stage.style.cursor = cursors[gesture] ?? "crosshair";
    } else if (board.gesture === press.gesture && (press.gesture.sent || Math.hypot(x - press.x, y - press.y) > DEAD_ZONE)) {
      press.gesture.move(x, y);
    }
  }

  function up(event) {
    if (press?.id !== event.pointerId) return;
    if (press.wasPinned && !press.gesture.sent) board.pin(null);
    if (board.gesture === press.gesture) press.gesture.end();
    press = null;
    cell.point(null);
  }

  function canDrag(event) {
    if (!cell.scene) return false;
    const { x, y, mark } = locate(event);
    const { gesture } = cell.toolbar.tool;
    if (gesture === "drag" && mark?.event) return true;
    return inside(cell.scene, x, y) && (gesture === "drag" ? Boolean(cell.spec.cursor ?? cell.spec.squares) : gesture !== "pick");
  }

  /** Shows that a held finger can now drag, around what it would move. */
  function ready(event) {
    const { x, y, mark } = locate(event);
    const at = mark?.event && cell.toolbar.tool.gesture === "drag" ? mark : { x, y };
    cell.point({ x: at.x, y: at.y, radius: HELD_RING });
  }

  const unlessTouch = (listener) => (event) => event.pointerType === "touch" || listener(event);
  set(stage, {
    onpointerdown: unlessTouch(down),
    onpointermove: unlessTouch(move),
    onpointerup: unlessTouch(up),
    onpointercancel: unlessTouch(up),
    onpointerleave: leave,
  });
  // A pen would scroll the page too, once it has started a gesture.
  stage.addEventListener("touchstart", (event) => press && event.preventDefault(), { passive: false });
  listenToTouch(stage, { down, move, up, canDrag, ready, done: () => cell.point(null) });
}
