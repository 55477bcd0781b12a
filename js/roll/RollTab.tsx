import { useState } from "preact/hooks";
import { usePlay, useQuery, useRules } from "../kernel/hooks.ts";
import type { RollView } from "../kernel/traits.ts";
import { PairGrid } from "../odds/PairGrid.tsx";
import { Tray } from "../pieces/Tray.tsx";
import { CardChart } from "./CardChart.tsx";
import { DicePad } from "./DicePad.tsx";
import { Questions } from "./Questions.tsx";
import { Result } from "./Result.tsx";
import { RollActions } from "./RollActions.tsx";
import { useRoller } from "./roller.ts";
import { RollForm } from "./RollForm.tsx";
import { RollLists } from "./RollLists.tsx";
import type { Need } from "./throwing.ts";
import { Who } from "./Who.tsx";

/** The roll in the tray: the latest, or an earlier one until the next is made. */
function useShownRoll() {
  const { latest, revision } = usePlay();
  const [picked, setPicked] = useState<{ id: number; latest?: number }>();
  const id = picked?.latest === latest?.id && picked?.id !== latest?.id ? picked?.id : undefined;
  const { data } = useQuery<RollView>("show_roll", id ? { roll: id } : null, revision);
  return {
    roll: data ?? latest,
    isEarlier: !!data,
    pick: (id?: number) => setPicked(id ? { id, latest: latest?.id } : undefined),
  };
}

export function RollTab() {
  const rules = useRules();
  const play = usePlay();
  const { draft, realDice, throwing: { entry } } = useRoller();
  const { roll, isEarlier, pick } = useShownRoll();
  const first = useQuery<Need>("first_need", realDice ? { draft } : null, play.revision);
  const need = entry?.need ?? first.data;

  return (
    <div class="wd-roll">
      <div class="wd-stack">
        <Who />
        <RollForm />
        {need && <DicePad need={need} />}
        <Tray dice={roll?.dice ?? []} card={roll?.card} tumble={roll?.id}>
          {roll ? "A card, and no dice." : "Press Roll, and the dice land here."}
        </Tray>
        <Result roll={roll} />
        {roll && <Questions roll={roll} />}
        {roll && <RollActions roll={roll} onLatest={isEarlier ? () => pick() : undefined} />}
      </div>
      {rules.chart && <CardChart chart={rules.chart} roll={roll} />}
      {rules.uses_goal && <PairGrid roll={roll} />}
      <RollLists shown={roll?.id} onPick={pick} />
    </div>
  );
}
