import assert from "node:assert/strict";
import { test } from "node:test";
import { pace, track } from "../../board/controls/slider.js";

test("a log slider reaches both ends, and never goes down", () => {
  for (const [low, high] of [[0.001, 10000], [0.05, 10], [0.15, 3], [0.1, 1000], [1, 2000]]) {
    const { position, valueAt } = track({ low, high, step: null, whole: false, stops: [] });
    const values = Array.from({ length: position(high) + 1 }, (_, i) => valueAt(i));
    assert.deepEqual([position(low), values[0], values.at(-1)], [0, low, high]);
    assert.deepEqual(values, values.toSorted((a, b) => a - b));
  }
});

test("Play lingers on a short run, and shows a few stills to whoever asks for less motion", () => {
  assert.deepEqual(pace(5, false), { ms: 600, by: 1 });
  assert.deepEqual(pace(200, false), { ms: 70, by: 1 });
  assert.deepEqual(pace(5, true), { ms: 1000, by: 1 });
  assert.deepEqual(pace(200, true), { ms: 1000, by: 17 });
});
