import assert from "node:assert/strict";
import { formatPercent, nearest, scaleOf, ticksOf } from "./axis.ts";

const axis = (min: number, max: number, more = {}) => ({ label: "", min, max, ...more });

Deno.test("ticks are round numbers inside the axis", () => {
  assert.deepEqual(ticksOf(axis(-5.5, 21), 6), [-5, 0, 5, 10, 15, 20]);
  assert.deepEqual(ticksOf(axis(0, 0.3), 3).map(formatPercent), ["0%", "10%", "20%", "30%"]);
});

Deno.test("a short axis of whole numbers gets no fractions", () => {
  assert.deepEqual(ticksOf(axis(0.5, 3.5, { whole: true }), 20), [1, 2, 3]);
});

Deno.test("a log axis spaces powers of ten evenly", () => {
  const trials = axis(1, 1000, { log: true });
  assert.deepEqual(ticksOf(trials, 8), [1, 10, 100, 1000]);
  assert.equal(Math.round(scaleOf(trials, 0, 300)(10)), 100);
});

Deno.test("an axis of one value puts it in the middle", () => {
  assert.equal(scaleOf(axis(4, 4), 0, 100)(4), 50);
  assert.deepEqual(ticksOf(axis(4, 4), 5), [4]);
});

Deno.test("the pointer picks the nearest stop", () => {
  assert.equal(nearest([10, 50, 90], 68), 1);
});
