import assert from "node:assert/strict";
import { takeTyped } from "./typedFaces.ts";

Deno.test("each digit is a d6, and what is not wanted yet waits", () => {
  assert.deepEqual(takeTyped("35, 617", 6, 3), [[3, 5, 6], "17"]);
});

Deno.test("a d20's 1 or 2 waits for a second digit or a separator", () => {
  assert.deepEqual(takeTyped("1", 20, 1), [[], "1"]);
  assert.deepEqual(takeTyped("2", 20, 1), [[], "2"]);
  assert.deepEqual(takeTyped("1 20", 20, 2), [[1, 20], ""]);
  assert.deepEqual(takeTyped("717", 20, 2), [[7, 17], ""]);
});

Deno.test("a d10 and a d100 may be typed as they show", () => {
  assert.deepEqual(takeTyped("7010 1", 10, 4), [[7, 10, 10], "1"]);
  assert.deepEqual(takeTyped("0700421005 1", 100, 6), [[7, 100, 42, 100, 5], "1"]);
  assert.deepEqual(takeTyped("0 ", 6, 1), [[0], " "]);
});

Deno.test("a card is a rank and a suit", () => {
  assert.deepEqual(takeTyped("10", 0, 1), [[], "10"]);
  assert.deepEqual(takeTyped("10h", 0, 1), [["10H"], ""]);
  assert.deepEqual(takeTyped("q s4", 0, 1), [["QS"], "4"]);
  assert.deepEqual(takeTyped("xr", 0, 1), [["XR"], ""]);
});
