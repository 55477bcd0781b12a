import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { usePlay, useRules } from "../kernel/hooks.ts";
import type { DeckView, RollView } from "../kernel/messages.ts";
import { DeckOdds } from "../odds/DeckOdds.tsx";
import { CardName } from "../pieces/Card.tsx";
import { ChartTable } from "./ChartTable.tsx";
import { ClosingDraw } from "./ClosingDraw.tsx";

/** What is left of the deck, with the chart and the closing draw if the variant has them. */
export function Cards({ deck, roll }: { deck: DeckView; roll: RollView | null }) {
  const { chart, has_closing_draw } = useRules();
  const [drawing, setDrawing] = useState(false);
  useLayoutEffect(() => setDrawing(false), [usePlay().session, has_closing_draw]);
  return (
    <div class="wd-stack wd-aside">
      {chart && <ChartTable chart={chart} roll={roll} />}
      <div class="wd-row wd-muted">
        <span>
          {deck.left} in the deck · {deck.discarded} discarded
          {deck.removed.length > 0 && " · removed:"}
          {deck.removed.map((card) => [" ", <CardName key={card} card={card} />])}
        </span>
        {has_closing_draw && (
          <Button
            kind="link"
            expanded={drawing}
            onClick={() => setDrawing(!drawing)}
          >
            Closing draw
          </Button>
        )}
      </div>
      {drawing && <ClosingDraw onClose={() => setDrawing(false)} />}
      {chart && <DeckOdds />}
    </div>
  );
}
