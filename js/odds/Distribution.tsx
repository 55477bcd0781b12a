import { type Key, Line } from "../charts/marks.tsx";
import type { Figure, Totals } from "../kernel/messages.ts";
import { OddsGrid } from "./PairGrid.tsx";
import { byMiddle, TotalsChart } from "./TotalsChart.tsx";

export const figureText = ({ p, percent, fraction }: Figure) =>
  p % 1 ? `${percent} (${fraction})` : percent;

/** A long fraction may wrap at its stroke, and nowhere else. */
const breakable = (text: string) => text.split(/(?=\/)/).map((part) => [part, <wbr key={part} />]);

const Chance = ({ percent = "–", fraction = "" }) => (
  <td>
    <small class="wd-soft">{breakable(fraction)}</small> <b>{percent}</b>
  </td>
);

export function Headline({ totals }: { totals: Totals }) {
  return (
    <div class="wd-groups wd-headlines">
      {totals.variants.map(({ title, success, exactly, average }, series) => (
        <p key={title}>
          <b class={`wd-series-${series}`}>{success?.percent ?? average}</b>
          <span class="wd-muted">
            {title}, {totals.title}
            <br />
            {success ? exactly : "on average"}
            <br />
            {success ? `${average} on average` : "no difficulty to meet"}
          </span>
        </p>
      ))}
    </div>
  );
}

export function Distribution({ totals }: { totals: Totals }) {
  const { variants, groups } = totals;
  const [own, rival] = [variants[0]!, variants[1]];
  const bars = [byMiddle(totals, 0), byMiddle(totals, 1)] as const;
  const line = [...bars[1]].map(([middle, { p }]) => [middle, p] as const);
  const keys: Key[] = own.success
    ? [[`${own.title}: succeeds`, "solid"], ["fails", "pale"]]
    : [[own.title, "solid"]];
  return (
    <>
      <TotalsChart
        label={`Totals of ${totals.title}`}
        keys={rival ? [...keys, [rival.title, "line", 1]] : keys}
        yLabel="chance"
        height={290}
        bars={[...bars[0]].map(([middle, { p, failing }]) => [middle, p, failing])}
        width={totals.width}
        peak={Math.max(...line.map(([, p]) => p))}
        difficulty={totals.difficulty}
        describe={(middle) =>
          variants.map(({ title }, n) => `${title}: ${figureText(bars[n]!.get(middle)!)}`)}
      >
        <Line points={line} series={1} />
      </TotalsChart>
      <p>
        {variants.map(({ title, mean, deviation }) =>
          `${title}: mean total ${mean.words}, standard deviation ${deviation.words}. `
        )}
      </p>
      <div class="wd-groups">
        <OddsGrid />
        {groups.map(({ heading, rows }) => (
          <table key={heading} class="wd-figures" aria-label={`${heading} chances`}>
            <thead>
              <tr>
                <th scope="col">{heading}</th>
                {variants.map(({ title }, series) => (
                  <th key={title} scope="col" class={`wd-series-${series}`}>{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ title, cells }) => (
                <tr key={title}>
                  <th scope="row">{title}</th>
                  {cells.map((cell, series) => <Chance key={series} {...cell} />)}
                </tr>
              ))}
            </tbody>
          </table>
        ))}
      </div>
      <details class="wd-totals">
        <summary>Table of totals in {own.title}</summary>
        <table class="wd-figures">
          <thead>
            <tr>
              {["Total", "Chance", "At least"].map((name) => <th key={name} scope="col">{name}
              </th>)}
            </tr>
          </thead>
          <tbody>
            {totals.table.map(([name, percent, fraction, atLeast, atLeastFraction]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <Chance percent={percent} fraction={fraction} />
                <Chance percent={atLeast} fraction={atLeastFraction} />
              </tr>
            ))}
          </tbody>
        </table>
      </details>
      <p class="wd-muted">
        Fractions are exact unless marked ≈; percentages and averages are rounded.{" "}
        {totals.notes.join(" ")}
      </p>
    </>
  );
}
