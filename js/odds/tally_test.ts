import assert from "node:assert/strict";
import { NO_TRIALS, running, withBatch } from "./tally.ts";

Deno.test("batches add up, and the rate and the mean run on across them", () => {
  const win = withBatch(NO_TRIALS, {
    counts: [[9, 1, 0]],
    run: [[1, 1, 9]],
    wins: 1,
    sum: 9,
    judged: true,
  });
  const tally = withBatch(win, {
    counts: [[9, 1, 0], [4, 2, 2]],
    run: [[2, 0, 4]],
    wins: 1,
    sum: 17,
    judged: true,
  });
  assert.deepEqual([...tally.counts], [[9, [2, 0]], [4, [2, 2]]]);
  assert.deepEqual(running(win), { rates: [[1, 1]], means: [[1, 9]] });
  assert.deepEqual(running(tally), {
    rates: [[1, 1], [2, 0.5], [4, 0.5]],
    means: [[1, 9], [2, 6.5], [4, 6.5]],
  });
  assert.deepEqual(running(NO_TRIALS), { rates: [], means: [] });
});
