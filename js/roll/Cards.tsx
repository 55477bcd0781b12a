import { Button } from "../controls/Button.tsx";
import { useForms } from "../controls/forms.ts";
import { usePlay, useRules } from "../kernel/hooks.ts";
import type { DeckView, RollView } from "../kernel/messages.ts";
import { DeckOdds } from "../odds/DeckOdds.tsx";
import { CardName } from "../pieces/Card.tsx";
import { ChartTable } from "./ChartTable.tsx";
import { ClosingDraw } from "./ClosingDraw.tsx";

/** What is left of the deck, with the chart and the closing draw if the variant has them. */
export function Cards({ deck, roll }: { deck: DeckView; roll: RollView | null }) {
  const { chart, has_closing_draw } = useRules();
  const forms = useForms<"draw">(`session ${usePlay().session}`);
  const drawing = has_closing_draw && forms.named("draw");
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
            {...forms.opener("draw")}
          >
            Closing draw
          </Button>
        )}
      </div>
      {drawing && <ClosingDraw form={drawing} />}
      {chart && <DeckOdds />}
    </div>
  );
}
