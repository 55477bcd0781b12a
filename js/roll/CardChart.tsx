import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { usePlay } from "../kernel/hooks.ts";
import type { Chart, RollView } from "../kernel/traits.ts";
import { DeckOdds } from "../odds/DeckOdds.tsx";
import { CardName, readCard } from "../pieces/Card.tsx";
import { ClosingDraw } from "./ClosingDraw.tsx";

/** The chart in full, with the dealt card's cell marked, and what is left of the deck. */
export function CardChart({ chart, roll }: { chart: Chart; roll: RollView | null }) {
  const { deck, session } = usePlay();
  const [drawing, setDrawing] = useState(false);
  useLayoutEffect(() => setDrawing(false), [session]);
  const headings = [...Map.groupBy(chart.columns, ({ heading }) => heading)];
  const dealtRank = roll?.card && readCard(roll.card).rank;
  return (
    <div class="wd-stack wd-aside">
      <table class="wd-chart" aria-label="Card chart">
        <thead>
          <tr>
            <td rowSpan={2} />
            {headings.map(([heading, { length }]) => (
              <th key={heading} colSpan={length} scope="col">{heading}</th>
            ))}
          </tr>
          <tr>
            {chart.columns.map(({ suits }, index) => (
              <th key={index} scope="col" class={readCard(suits).colour}>
                {[...suits].map((suit) =>
                  readCard(suit).symbol
                ).join(" ")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {chart.rows.map(({ rank, cells }) => (
            <tr key={rank}>
              <th scope="row">{rank}</th>
              {cells.map(({ label, tone }, index) => (
                <td
                  key={index}
                  class={`wd-fill-${tone}`}
                  aria-current={rank === dealtRank && index === roll?.column}
                >
                  {label}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {deck && (
        <div class="wd-row wd-muted">
          <span>
            {deck.left} in the deck · {deck.discarded} discarded
            {deck.removed.length > 0 && " · removed:"}
            {deck.removed.map((card) => [" ", <CardName key={card} card={card} />])}
          </span>
          <Button kind="link" expanded={drawing} onClick={() => setDrawing(!drawing)}>
            Closing draw
          </Button>
        </div>
      )}
      {drawing && <ClosingDraw onClose={() => setDrawing(false)} />}
      <DeckOdds />
    </div>
  );
}
