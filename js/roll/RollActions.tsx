import { Button } from "../controls/Button.tsx";
import { useCommands } from "../kernel/commands.ts";
import type { RollView } from "../kernel/messages.ts";
import { useAmendOpener } from "./Amend.tsx";
import { useRoller } from "./roller.ts";

interface Props {
  roll: RollView;
  /** Where its `Amend` form opens. */
  place: string;
  onLatest?(): void;
}

/** What can still be done with a roll: oppose it, amend it, note it, void it. */
export function RollActions({ roll, place, onLatest }: Props) {
  const { oppose, rules: { has_difficulty } } = useRoller();
  const { run } = useCommands();
  const amend = useAmendOpener(place, roll);
  return (
    <div class="wd-row">
      {has_difficulty && roll.goal === null && roll.total !== null && (
        <Button
          kind="link"
          title="For an opposed check"
          onClick={() => oppose(roll)}
        >
          Use as difficulty
        </Button>
      )}
      <Button kind="link" {...amend}>Amend or note</Button>
      <Button
        kind="link"
        title="Strike it from the history, and take back its points"
        aimed
        onClick={() => run("void", { roll: roll.seen })}
      >
        Void
      </Button>
      {onLatest && <Button kind="link" onClick={onLatest}>Back to the latest</Button>}
    </div>
  );
}
