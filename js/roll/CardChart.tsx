import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { SelectField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { useCommands, useParty, usePlay } from "../kernel/hooks.ts";
import type { Chart, RollView } from "../kernel/traits.ts";
import { DeckOdds } from "../odds/DeckOdds.tsx";
import { CardName, readCard } from "../pieces/Card.tsx";
import { useRoller } from "./roller.ts";

/** The chart in full, with the dealt card's cell marked, and what is left of the deck. */
export function CardChart({ chart, roll }: { chart: Chart; roll: RollView | null }) {
  const { deck } = usePlay();
  const [drawing, setDrawing] = useState(false);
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

function ClosingDraw({ onClose }: { onClose(): void }) {
  const party = useParty();
  const { draft, realDice, throwing } = useRoller();
  const commands = useCommands();
  const [picked, setPicked] = useState(draft.character);
  const [skill, setSkill] = useState("");
  const sheet = party.find(({ name }) => name === picked) ?? party[0];
  if (!sheet) return <p class="wd-empty">A closing draw rewards a character. Add one first.</p>;

  async function submit() {
    const args = { character: sheet!.name, skill: skill || null };
    const thrown = realDice ? [] : null;
    const reply = await commands.run<{ need?: unknown }>("closing_draw", { ...args, thrown });
    if (reply.result?.need) throwing.start({ name: "closing_draw", args });
    return reply;
  }

  return (
    <Panel label="Closing draw" action="Draw" {...{ commands, onClose }} onSubmit={submit}>
      <SelectField
        label="Who draws"
        value={sheet.name}
        options={party.map(({ name }) => [name, name])}
        onChange={(name) => {
          setPicked(name);
          setSkill("");
        }}
      />
      <SelectField
        label="Skill to improve"
        value={skill}
        options={[["", "None"], ...sheet.traits.map(([name]) => [name, name] as const)]}
        onChange={setSkill}
      />
    </Panel>
  );
}
