import { Button } from "../controls/Button.tsx";
import type { RollView } from "../kernel/traits.ts";
import { useChoiceNotes } from "../odds/ChoiceNotes.tsx";
import { useRoller } from "./roller.ts";

/** A roll's open choices: whose each is, and what it gives. */
export function Questions({ roll }: { roll: RollView }) {
  const { throwing } = useRoller();
  const notes = useChoiceNotes(roll);

  const choose = (choice: string) =>
    throwing.start({ name: "choose", args: { choice, roll: roll.id, revision: roll.revision } });

  return (
    <div class="wd-stack wd-questions" tabIndex={-1}>
      {roll.questions.map(({ heading, choices }) => (
        <div key={choices[0]?.id} class="wd-row" role="group" aria-label={heading}>
          <b>{heading}</b>
          <div class="wd-row">
            {choices.map((choice) => (
              <Button
                key={choice.id}
                kind="choice"
                marked={choice.default}
                once
                onClick={() => choose(choice.id)}
              >
                <b>{choice.label}{notes.badge(choice.id)}</b>{" "}
                <small>
                  {[
                    notes.chance(choice.id) ?? choice.gives,
                    choice.default && "stands if you play on",
                  ].filter(Boolean).join(
                    " · ",
                  )}
                </small>
              </Button>
            ))}
          </div>
        </div>
      ))}
      {notes.calculate}
    </div>
  );
}
