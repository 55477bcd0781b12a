import { useLayoutEffect, useState } from "preact/hooks";
import { sheetOf, useParty } from "../kernel/hooks.ts";
import type { Habits } from "../kernel/messages.ts";

/** Whose next roll is hidden from the players. For an NPC's sheet, that holds until it is changed. */
export function useSecrecy(habits?: Record<string, Habits | undefined>) {
  const party = useParty();
  const [sheets, setSheets] = useState<string[]>([]);
  const keyOf = (roller: string | null) => sheetOf(party, roller)?.name ?? "";
  const hides = (roller: string | null) => sheets.includes(keyOf(roller));
  function setHidden(roller: string | null, isHidden: boolean) {
    const key = keyOf(roller);
    setSheets((all) => [...all.filter((each) => each !== key), ...isHidden ? [key] : []]);
  }
  // After a restart, those who were hiding go on with it.
  useLayoutEffect(() => {
    for (const [name, each] of Object.entries(habits ?? {})) each?.hides && setHidden(name, true);
  }, [!habits]);
  return {
    hides,
    setHidden,
    afterRollBy(roller: string | null) {
      if (hides(roller) && !sheetOf(party, roller)?.npc) setHidden(roller, false);
    },
  };
}
