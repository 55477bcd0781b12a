import type { Thrown } from "./throwing.ts";

/**
 * Takes up to `count` whole entries off the front of what was typed; `sides` 0 reads a card.
 * On a d20, `1` and `2` are whole only once a separator follows, as they may begin 17 or 20.
 * A d10's `0` and a d100's `00` are the top face, as on the dice.
 */
export function takeTyped(text: string, sides: number, count: number): [Thrown[], rest: string] {
  const taken: Thrown[] = [];
  while (taken.length < count) {
    text = text.replace(/^[\s,;+]+/, "");
    const token = sides ? firstFace(text, sides) : text.match(/^(10|\w)\s*[a-z]/i)?.[0];
    if (!token) break;
    taken.push(sides ? faceOf(token, sides) : token.replace(/\s/g, "").toUpperCase());
    text = text.slice(token.length);
  }
  return [taken, text];
}

const faceOf = (digits: string, sides: number) =>
  +digits || (10 ** digits.length === sides ? sides : 0);

function firstFace(text: string, sides: number): string | undefined {
  const digits = text.match(/^\d+/)?.[0] ?? "";
  for (let length = 1; length <= digits.length; length++) {
    const face = digits.slice(0, length);
    if (+face * 10 > sides || (face[0] === "0" && 10 ** length === sides)) return face;
  }
  return digits.length < text.length ? digits : undefined;
}
