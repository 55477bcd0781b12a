import { Button } from "../controls/Button.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useFight } from "../kernel/hooks.ts";
import type { RollView } from "../kernel/messages.ts";
import { useScreen } from "../screen/window.tsx";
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
  const canHide = [useFight(), useScreen().isOpen, roll.hidden].some(Boolean);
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
      {canHide && (
        <Button
          kind="link"
          title={`${roll.hidden ? "Show it on" : "Take it off"} the players' screen`}
          aimed
          onClick={() => run("amend", { roll: roll.seen, hidden: !roll.hidden })}
        >
          {roll.hidden ? "Reveal" : "Hide"}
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
