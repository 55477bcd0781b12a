import { useLayoutEffect } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { useCommands } from "../kernel/commands.ts";
import { sheetOf, useParty, usePlayPart } from "../kernel/hooks.ts";
import type { FightView } from "../kernel/messages.ts";
import { useRoller } from "../roll/roller.ts";
import { HabitsFollower } from "./aim.ts";
import { Actions } from "./Conditions.tsx";

/** Whose turn it is, and the one button that moves a fight on. */
export function TurnBar({ fight }: { fight: FightView }) {
  const { round: number, turn, following } = fight;
  const { aiming, realDice, rollsAnew } = useRoller();
  const { run } = useCommands();
  useRealInitiative(fight);
  const next = () =>
    following
      ? run("next_turn", { number, turn })
      : run("next_round", { number, anew: rollsAnew ?? fight.is_anew, real_dice: realDice });
  return (
    <div class="wd-row wd-turn">
      <p aria-live="polite">
        <small>
          Round {number}
          <Unsettled />
        </small>{" "}
        {turn ? <b>{turn}’s turn</b> : "nobody is left to act"}
      </p>
      {turn && <Actions name={turn} />}
      <Button aimed title={following ?? undefined} onClick={next}>
        Next {following ? "turn" : "round"}
      </Button>
      <HabitsFollower aiming={aiming} />
    </div>
  );
}

function Unsettled() {
  const count = usePlayPart(({ due }) => due.length);
  return count
    ? <span class="wd-bad">{` · ${count} hit${count > 1 ? "s" : ""} to settle`}</span>
    : null;
}

/** With real dice, the pad goes round the players who have no initiative yet. */
function useRealInitiative({ order }: FightView) {
  const party = useParty();
  const { realDice, throwing } = useRoller();
  const name = order.find((each) => each.is_waiting && !sheetOf(party, each.name)?.npc)
    ?.name;
  useLayoutEffect(() => {
    if (realDice && name) throwing.start({ name: "roll_initiative", args: { name } });
  }, [name, realDice]);
}
