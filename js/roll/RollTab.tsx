import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { AfterPaint } from "../controls/AfterPaint.tsx";
import { Button } from "../controls/Button.tsx";
import { Order } from "../fight/Order.tsx";
import { Against, NextDue, Sequel } from "../fight/Sequel.tsx";
import { TurnBar } from "../fight/TurnBar.tsx";
import { useFight, usePlay, useQuery, useRules } from "../kernel/hooks.ts";
import type { Appeal } from "../kernel/messages.ts";
import { PairGrid } from "../odds/PairGrid.tsx";
import { Tray } from "../pieces/Tray.tsx";
import { Amend } from "./Amend.tsx";
import { Cards } from "./Cards.tsx";
import { DicePad } from "./DicePad.tsx";
import { Questions } from "./Questions.tsx";
import { Result } from "./Result.tsx";
import { RollActions } from "./RollActions.tsx";
import { useRoller } from "./roller.ts";
import { RollForm } from "./RollForm.tsx";
import { GroupOrder, RecentRolls } from "./RollLists.tsx";
import { Who } from "./Who.tsx";

/** The roll in the tray: the latest, or one picked since. A group's order stands for its rolls. */
function useShownRoll() {
  const { latest, revision, group_is_latest } = usePlay();
  const [picked, pick] = useState<number>();
  useLayoutEffect(() => pick(undefined), [latest?.id, latest?.seen.identity]);
  const usual = group_is_latest ? null : latest;
  const id = picked === usual?.id ? undefined : picked;
  const { data } = useQuery("show_roll", id ? { roll: id } : null, revision);
  const earlier = data?.id === id ? data : undefined;
  return { roll: earlier ?? usual, isEarlier: !!earlier, pick };
}

export function RollTab() {
  const rules = useRules();
  const play = usePlay();
  const { revision, group, group_title, group_is_latest, appeal, deck } = play;
  const { draft, realDice, throwing } = useRoller();
  const { roll, isEarlier, pick } = useShownRoll();
  const first = useQuery("first_need", realDice ? { draft } : null, revision);
  const need = throwing.entry?.need ?? first.data;
  // The same nodes each time, so that a roll does not draw the form again.
  const [form] = useState([<Who key="who" />, <RollForm key="form" />]);
  const fight = useFight();
  const [turnBar, fighters] = useMemo(
    () =>
      fight
        ? [<TurnBar key="turn" fight={fight} />, <Order key="order" fight={fight} onPick={pick} />]
        : [],
    [fight],
  );
  const order = <GroupOrder shown={roll?.id} onPick={pick} />;

  return (
    <div class="wd-roll">
      <div class="wd-stack" tabIndex={-1}>
        {turnBar}
        {form}
        {need && <DicePad need={need} isStale={!throwing.entry && first.stale} />}
        {group_is_latest && order}
        {(roll || !group_is_latest) && (
          <Tray dice={roll?.dice ?? []} card={roll?.card} tumble={roll?.id}>
            {!roll && "Press Roll, and the dice land here."}
          </Tray>
        )}
        <Result
          roll={roll}
          spoken={group_is_latest ? `${group_title}: ${group[0]?.character} is first.` : ""}
        />
        {roll && <Questions roll={roll} />}
        <AfterPaint>
          {roll?.against && <Against roll={roll.against} shown={roll.id} />}
          {appeal && <JudgeAgain appeal={appeal} onJudged={fight ? pick : undefined} />}
          {roll && <Sequel roll={roll} />}
          <NextDue due={play.due} shown={roll?.id} onPick={pick} />
        </AfterPaint>
        {roll && (
          <RollActions
            place="tray"
            roll={roll}
            onLatest={isEarlier ? () => pick(undefined) : undefined}
          />
        )}
        <Amend place="tray" />
        {!group_is_latest && order}
        <AfterPaint>
          <RecentRolls play={play} shown={roll?.id} onPick={pick} />
        </AfterPaint>
      </div>
      {fighters}
      {deck && <Cards deck={deck} roll={roll} />}
      {rules.uses_goal && <PairGrid roll={roll} />}
    </div>
  );
}

function JudgeAgain({ appeal, onJudged }: { appeal: Appeal; onJudged?(id: number): void }) {
  const { words, ...args } = appeal;
  const { throwing } = useRoller();
  const onDone = () => onJudged?.(args.roll.id);
  return (
    <div class="wd-box wd-row wd-fill-neutral">
      {words}
      <Button aimed onClick={() => throwing.start({ name: "judge_again", args, onDone })}>
        Judge it again
      </Button>
    </div>
  );
}
