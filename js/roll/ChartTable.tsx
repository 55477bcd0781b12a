import type { ChartView, RollView } from "../kernel/messages.ts";
import { readCard } from "../pieces/Card.tsx";

type Dealt = Pick<RollView, "card" | "column">;

/** The chart in full, with the dealt card's cell marked. */
export function ChartTable({ chart, roll }: { chart: ChartView; roll: Dealt | null }) {
  const starts = chart.columns.flatMap(({ heading }, index) =>
    heading === chart.columns[index - 1]?.heading ? [] : [index]
  );
  const dealtRank = roll?.card && readCard(roll.card).rank;
  return (
    <table class="wd-chart" aria-label="Card chart">
      <thead>
        <tr>
          <td rowSpan={2} />
          {starts.map((start, n) => (
            <th key={start} colSpan={(starts[n + 1] ?? chart.columns.length) - start} scope="col">
              {chart.columns[start]!.heading}
            </th>
          ))}
        </tr>
        <tr>
          {chart.columns.map(({ suits }, index) => (
            <th key={index} scope="col">
              {[...suits].map(readCard).map(({ symbol, colour }, n) => (
                <span key={symbol} class={colour}>{n > 0 && " "}{symbol}</span>
              ))}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {chart.rows.map(({ rank, cells }) => (
          <tr key={rank}>
            <th scope="row" class={rank.length > 2 ? "wd-long-rank" : ""}>{rank}</th>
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
  );
}
