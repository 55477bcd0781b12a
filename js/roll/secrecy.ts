import { useState } from "preact/hooks";
import { sheetOf, useParty } from "../kernel/hooks.ts";

/** Whose next roll is hidden from the players. For an NPC's sheet, that holds until it is changed. */
export function useSecrecy() {
  const party = useParty();
  const [sheets, setSheets] = useState<string[]>([]);
  const keyOf = (roller: string | null) => sheetOf(party, roller)?.name ?? "";
  const hides = (roller: string | null) => sheets.includes(keyOf(roller));
  function setHidden(roller: string | null, isHidden: boolean) {
    const key = keyOf(roller);
    setSheets((all) => [...all.filter((each) => each !== key), ...isHidden ? [key] : []]);
  }
  return {
    hides,
    setHidden,
    afterRollBy(roller: string | null) {
      if (hides(roller) && !sheetOf(party, roller)?.npc) setHidden(roller, false);
    },
  };
}
