import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import type { Choice, OpenRoll, QuestionView } from "../kernel/messages.ts";
import { useChoiceNotes } from "../odds/ChoiceNotes.tsx";
import { useRoller } from "./roller.ts";

/** A roll's open choices: whose each is, and what it gives against the roll `shown`, if any. */
export function Questions({ roll, shown }: { roll: OpenRoll; shown?: number }) {
  const { throwing, realDice } = useRoller();
  const notes = useChoiceNotes(roll, shown);
  const [unfolded, setUnfolded] = useState<string>();
  const version = JSON.stringify(roll.seen);
  const isUnfolded = unfolded === version;

  const choose = (choice: string) =>
    throwing.start({ name: "choose", args: { choice, roll: roll.seen } });

  const button = (choice: Choice) => (
    <Button
      key={choice.id}
      kind={choice.quiet ? "link" : "choice"}
      marked={choice.default}
      aimed
      onClick={() => choose(choice.id)}
    >
      <b>{choice.label}{choice.best && <span class="wd-best">★ best</span>}</b>{" "}
      <small>
        {[
          notes.chance(choice.id) ?? choice.gives,
          choice.default && "stands if you play on",
          choice.throws && realDice && !roll.physical && "thrown by the computer",
        ].filter(Boolean).join(" · ")}
      </small>
    </Button>
  );

  function question({ heading, choices }: QuestionView) {
    const loud = choices.filter(({ quiet }) => !quiet);
    const quiet = choices.filter(({ quiet }) => quiet);
    const folds = choices.length > 1 && quiet.length > 0;
    return (
      <div key={choices[0]?.id} class="wd-row" role="group" aria-label={heading}>
        {loud.length ? <b>{heading}</b> : <span class="wd-muted">{heading}</span>}
        <div class="wd-row">
          {(folds ? loud : choices).map(button)}
          {folds && (
            <Button
              kind="link"
              expanded={isUnfolded}
              onClick={() => setUnfolded(isUnfolded ? undefined : version)}
            >
              {loud.length ? "Other ways" : "Ways that gain nothing"} <span aria-hidden>▾</span>
            </Button>
          )}
          {folds && isUnfolded && quiet.map(button)}
        </div>
      </div>
    );
  }

  return (
    <div class="wd-stack wd-questions" tabIndex={-1}>
      {roll.questions.map(question)}
      {notes.calculate}
    </div>
  );
}
