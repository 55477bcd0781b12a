import assert from "node:assert/strict";
import { NO_TRIALS, runningRate, withBatch } from "./tally.ts";

Deno.test("batches add up, and the rate runs on across them", () => {
  const win = withBatch(NO_TRIALS, { counts: [[9, 1, 0]], run: [[1, 1]], wins: 1, judged: true });
  const tally = withBatch(win, {
    counts: [[9, 1, 0], [4, 2, 2]],
    run: [[2, 0]],
    wins: 1,
    judged: true,
  });
  assert.deepEqual([...tally.counts], [[9, [2, 0]], [4, [2, 2]]]);
  assert.deepEqual(runningRate(win), [[1, 1]]);
  assert.deepEqual(runningRate(tally), [[1, 1], [2, 0.5], [4, 0.5]]);
  assert.deepEqual(runningRate(NO_TRIALS), []);
});
