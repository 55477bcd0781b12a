import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import type { Need } from "../kernel/messages.ts";
import { CardName, readCard } from "../pieces/Card.tsx";
import { DieFace } from "../pieces/Die.tsx";
import { Dice } from "../pieces/Tray.tsx";
import { useRoller } from "./roller.ts";
import type { Thrown } from "./throwing.ts";
import { takeTyped } from "./typedFaces.ts";

/** A die with more faces gets rows of ten plain numbers, which fit the narrowest widget. */
const MOST_PICTURES = 20;

/** Takes real dice and cards, by click or key. The last one finishes the roll. */
export function DicePad({ need, isStale }: { need: Need; isStale: boolean }) {
  const { throwing, action, cancel } = useRoller();
  const { entry, typed: text, setTyped: setText } = throwing;
  const pad = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const typing = `Or type the ${need.sides ? "faces" : "card"}`;
  const families = new Set(need.cards.map(([card]) => readCard(card).family));
  const isGrid = need.sides > MOST_PICTURES;
  const enter = (...more: Thrown[]) => throwing.enter(more, action());

  // What is typed ahead of Python goes with the action that is on its way.
  useLayoutEffect(() => {
    if (throwing.isBusy()) return;
    // The need may be that of an earlier check, whose d6 would take the 1 off a d20's 17.
    if (isStale && /\w/.test(text)) return enter();
    const [taken, rest] = takeTyped(text, need.sides, need.count);
    if (!taken.length) return;
    setText(rest);
    enter(...taken);
  }, [text, need]);
  useLayoutEffect(() => {
    // The pad also appears as a check becomes whole, and must not cut that typing short.
    const around = pad.current!.parentElement!;
    const isWanted = entry || around.querySelector(".wd-checkbox :focus") ||
      around.closest(":focus");
    if (isWanted && !pad.current!.matches(":focus-within")) input.current!.focus();
  }, [entry]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") cancel();
    else if (event.key === "Backspace" && !text) throwing.takeBack();
    else if (event.key === "Enter" && event.target === input.current) setText(`${text} `);
    else if (/^\w$/.test(event.key)) input.current!.focus();
  }

  return (
    <div
      ref={pad}
      class="wd-box wd-stack wd-entry"
      role="group"
      aria-label="Enter dice"
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <div class="wd-row">
        <b aria-live="polite">{need.whose && `${need.whose}: `}{need.prompt}</b>
        <input
          ref={input}
          class="wd-input wd-label-input"
          aria-label={typing}
          placeholder={need.sides ? typing : `Or type it: ${need.cards[0]?.[0]}`}
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      <div class={isGrid ? "wd-tens" : "wd-pad"}>
        {Array.from({ length: need.sides }, (_, index) => index + 1).map((face) => (
          <Button
            key={face}
            kind={isGrid ? "plain" : "quiet"}
            label={`Face ${face}`}
            repeats
            onClick={() => enter(face)}
          >
            {isGrid ? face : <DieFace sides={need.sides} face={face} role={need.role} />}
          </Button>
        ))}
        {[...families].map((family) => (
          <div key={family} class="wd-suit">
            {need.cards.filter(([card]) => readCard(card).family === family).map((
              [card, inDeck],
            ) => (
              <Button
                key={card}
                unavailable={!inDeck}
                onClick={() => enter(card)}
              >
                <CardName card={card} />
              </Button>
            ))}
          </div>
        ))}
      </div>
      {(entry || !need.sides || need.can_throw) && (
        <div class="wd-row wd-entered">
          {need.dice.length > 0 && <Dice dice={need.dice} label="Entered so far" />}
          {!need.sides && <Button onClick={() => enter("deal")}>Deal it for me</Button>}
          {need.can_throw && <Button onClick={() => enter("deal")}>Throw these for me</Button>}
          <Button unavailable={!entry?.thrown.length} repeats onClick={throwing.takeBack}>
            Take back
          </Button>
          <Button onClick={cancel}>Cancel</Button>
        </div>
      )}
    </div>
  );
}
