import assert from "node:assert/strict";
import { completeCheck, type Trait } from "./completion.ts";

const TRAITS: Trait[] = [["Anti-Grav", "2D"], ["Blaster: Pistol", "5D"], ["Grapple", "3D"]];
const texts = (check: string) => completeCheck(check, TRAITS).map(({ text }) => text);

Deno.test("the last term is completed, and the others stay", () => {
  assert.deepEqual(texts("1D + bl"), ["1D + Blaster: Pistol"]);
});

Deno.test("any word of a trait finds it", () => {
  assert.deepEqual(texts("gra"), ["Anti-Grav", "Grapple"]);
});

Deno.test("a hyphen in a trait's name is not a minus", () => {
  assert.deepEqual(texts("anti-gr"), ["Anti-Grav"]);
});

Deno.test("dice are offered nothing", () => {
  assert.deepEqual(texts("4D+2"), []);
});
