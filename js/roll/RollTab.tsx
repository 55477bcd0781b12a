import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { useCommands, usePlay, useQuery, useRules } from "../kernel/hooks.ts";
import type { RollView } from "../kernel/traits.ts";
import { Tray } from "../pieces/Tray.tsx";
import { CardChart } from "./CardChart.tsx";
import { DicePad } from "./DicePad.tsx";
import { Questions } from "./Questions.tsx";
import { Result } from "./Result.tsx";
import { RollActions } from "./RollActions.tsx";
import { useRoller } from "./roller.ts";
import { RollForm } from "./RollForm.tsx";
import { RollList } from "./RollList.tsx";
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
  const { run } = useCommands();
  const { draft, realDice, throwing: { entry } } = useRoller();
  const { roll, isEarlier, pick } = useShownRoll();
  const first = useQuery<Need>("first_need", realDice ? { draft } : null, play.revision);
  const need = entry?.need ?? first.data;
  const list = { shown: roll?.id, onPick: pick };

  return (
    <div class="wd-roll">
      <div class="wd-stack">
        <Who />
        <RollForm />
        {need && <DicePad need={need} />}
        {entry
          ? <Tray dice={entry.need.dice}>What you enter appears here.</Tray>
          : (
            <Tray dice={roll?.dice ?? []} card={roll?.card} tumble={roll?.id}>
              {roll ? "A card, and no dice." : "Press Roll, and the dice land here."}
            </Tray>
          )}
        <Result roll={roll} />
        {roll && <Questions roll={roll} />}
        {roll && <RollActions roll={roll} onLatest={isEarlier ? () => pick() : undefined} />}
        {play.group.length > 0 && (
          <div class="wd-box">
            <div class="wd-row wd-spread">
              <b>
                Group order{play.group_size > play.group.length &&
                  `: first ${play.group.length} of ${play.group_size}`}
              </b>
              <Button kind="link" onClick={() => run("dismiss_group")}>Dismiss</Button>
            </div>
            <RollList label="Group order" lines={play.group} ranked {...list} />
          </div>
        )}
        {play.recent.length > 0 && <RollList label="Recent rolls" lines={play.recent} {...list} />}
      </div>
      {rules.chart && <CardChart chart={rules.chart} roll={roll} />}
    </div>
  );
}
