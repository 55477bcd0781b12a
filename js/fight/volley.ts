/** Who in a fight may join a group roll, and who is likely to. */

import { sheetOf } from "../kernel/hooks.ts";
import type { Character, Draft, FighterView } from "../kernel/messages.ts";
import type { Aiming } from "./aim.ts";

/**
 * Lists all but the target. The usual ones share the roller's sheet, if any others do. Otherwise
 * they are the roller's side in a volley, which takes a turn, and everyone in any other roll.
 */
export function fightersFor(
  { character, aim }: Draft,
  order: FighterView[],
  party: Character[],
  habits: Aiming["habits"],
) {
  const own = sheetOf(party, character);
  const foe = sheetOf(party, aim?.target ?? null);
  const isSquad = order.filter(({ name }) => sheetOf(party, name) === own).length > 1;
  return order.filter(({ name }) => name !== aim?.target).map(({ name, is_out, has_acted }) => {
    const sheet = sheetOf(party, name);
    const isAlly = !aim || (sheet !== foe && sheet?.npc === own?.npc);
    // The one who was picked may be taking a second action.
    const isDone = has_acted || (name !== character && habits?.[name]?.has_attacked);
    const why = is_out ? "out" : aim && isDone ? "has acted" : "";
    return {
      name,
      remark: why && ` (${why})`,
      isUsual: !why && (isSquad ? sheet === own : isAlly),
    };
  });
}
