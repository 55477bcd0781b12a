import { usePlay, useQuery } from "../kernel/hooks.ts";
import { useOdds } from "./state.ts";

const ARROWS = ["▼", "", "▲"];

/** How the cards that are left have moved each effect's chance from that in a full deck. */
export function DeckOdds() {
  const { hidden } = useOdds();
  const { data } = useQuery("deck_odds", hidden ? null : {}, usePlay().revision);
  if (!data?.length) return null;
  return (
    <div class="wd-deck-odds">
      {data.map(({ heading, effects }) => (
        <table key={heading} class="wd-figures" aria-label={`${heading}, the next card's effect`}>
          <thead>
            <tr>
              {[heading, "Now", "Full deck"].map((text) => <th key={text} scope="col">{text}</th>)}
            </tr>
          </thead>
          <tbody>
            {effects.map(({ title, cards, now, full, change }) => (
              <tr key={title}>
                <th scope="row">{title}</th>
                <td title={cards}>
                  <small>{ARROWS[change + 1]}</small> {now}
                </td>
                <td class="wd-soft">{full}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
