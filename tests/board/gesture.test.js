import assert from "node:assert/strict";
import { test } from "node:test";
import { Gesture } from "../../board/input/gesture.js";

/** A panel of 100 × 100 pixels, in which a pixel is a tenth of a unit and y runs upward. */
function panel(tool, cursor = null) {
  const x = Object.assign((value) => 10 * value, { invert: (pixel) => pixel / 10 });
  const y = Object.assign((value) => 100 - 10 * value, { invert: (pixel) => (100 - pixel) / 10 });
  const sent = [];
  let current;
  const board = { send: (event) => sent.push(event), begin: (gesture) => (current = gesture), finish: (keep) => current.release(keep) };
  const scene = { x, y, box: { left: 0, right: 100, top: 0, bottom: 100 }, theme: { zoom: 1 } };
  return { sent, board, scene, toolbar: { tool: { name: tool }, variant: -1, spec: { target: "edit" } }, spec: { cursor }, point() {} };
}

const MARK = { id: 7, at: [2, 3], event: "edit" };

test("each event of a drag describes all of it, and the mark does not jump to the pointer", () => {
  const cell = panel("move");
  Gesture.start(cell, 24, 70, MARK).move(34, 70).move(54, 50).end();
  const said = cell.sent.map(({ type, id, start, to, live }) => [type, id, start, to, live]);
  assert.deepEqual(said, [
    ["move", 7, [2, 3], [3, 3], true],
    ["move", 7, [2, 3], [5, 5], true],
    ["move", 7, [2, 3], [5, 5], false],
  ]);
});

test("a drag stays within the axes, and ends where it was last shown even if they change", () => {
  const cell = panel("move");
  const gesture = Gesture.start(cell, 20, 70, MARK).move(500, -40);
  cell.scene.x.invert = (pixel) => pixel;
  gesture.end();
  assert.deepEqual(cell.sent.at(-1).to, [10, 10]);
});

test("a click that never moves sends nothing, and an abandoned drag is cancelled", () => {
  const cell = panel("move");
  Gesture.start(cell, 20, 70, MARK).end();
  assert.deepEqual(cell.sent, []);
  Gesture.start(cell, 20, 70, MARK).move(30, 70).end(false);
  assert.deepEqual(cell.sent.at(-1), { type: "cancel" });
});

test("a tool that picks acts at once, and only on a mark that can be edited", () => {
  const cell = panel("remove");
  assert.equal(Gesture.start(cell, 20, 70, { id: 1, at: [2, 3] }), null);
  assert.equal(Gesture.start(cell, 20, 70, MARK), null);
  assert.deepEqual(cell.sent, [{ type: "remove", target: "edit", id: 7, start: [2, 3] }]);
});

test("a point is added to the chosen class", () => {
  const cell = panel("add");
  Gesture.start(cell, 40, 10).end();
  const { type, to, label, live } = cell.sent.at(-1);
  assert.deepEqual([type, to, label, live], ["add", [4, 9], -1, false]);
});

test("a spray grows while it is held, and stops when it is let go", (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const cell = panel("spray");
  const gesture = Gesture.start(cell, 50, 50);
  t.mock.timers.tick(140);
  gesture.end();
  t.mock.timers.tick(1000);
  assert.deepEqual(cell.sent.map(({ path }) => path.length), [5, 6, 7, 7]);
  assert.ok(cell.sent.at(-1).path.every(([x, y]) => Math.hypot(x - 5, y - 5) <= 3));
});

test("a cursor sets its key to the nearest stop, as text", () => {
  const cell = panel("move", { name: "C", stops: [[1, 10], [4, 1e4]] });
  Gesture.start(cell, 10, 50).move(30, 50).end();
  assert.deepEqual(cell.sent.map(({ value, live }) => [value, live]), [["10", true], ["10000", true], ["10000", false]]);
});
