/** The chance of success over a run of skills, as lines and as a table. */

import { formatPercent } from "../charts/axis.ts";
import { Chart } from "../charts/Chart.tsx";
import { Line, Rule } from "../charts/marks.tsx";
import type { Args } from "../kernel/connection.ts";
import { useRules } from "../kernel/hooks.ts";
import { figureText } from "./Distribution.tsx";
import { Gate } from "./Gate.tsx";
import { useBudgeted, useOdds } from "./state.ts";

interface Props {
  args: Args<"odds_table">;
  /** The skill that the slider is at. */
  skill: number | null;
}

export function SkillChart({ args, skill }: Props) {
  const answer = useBudgeted("odds_by_skill", args, useOdds().version);
  const { uses_goal, has_difficulty } = useRules();
  return (
    <Gate answer={answer}>
      {({ difficulty, titles, rows }) => {
        const stops = rows.map((row) => row.skill);
        const present = stops.indexOf(skill!);
        const label = args.across!.toLowerCase() +
          (args.draft.aim
            ? `, against ${args.draft.aim.check}`
            : has_difficulty
            ? `, against difficulty ${difficulty}`
            : "");
        const format = (skill: number) => rows[stops.indexOf(skill)]?.word ?? "";
        const lines = titles.map((title, series) => (
          <Line
            key={title}
            series={series}
            points={rows.flatMap(({ skill, cells }) =>
              cells[series] ? [[skill, cells[series].p] as const] : []
            )}
          />
        ));
        return (
          <Chart
            label="Success by skill"
            title={`Chance of success by ${label}`}
            keys={titles.map((title, series) => [title, "line", series])}
            height={290}
            x={{ label, min: stops[0]!, max: stops.at(-1)!, whole: true, format }}
            y={{ label: "chance of success", min: 0, max: 1, format: formatPercent }}
            stops={stops}
            start={present}
            describe={(index) => [
              (uses_goal ? "Goal " : "") + rows[index]!.check,
              ...rows[index]!.cells.map((cell, n) =>
                `${titles[n]}: ${cell ? figureText(cell) : "–"}`
              ),
            ]}
          >
            {present >= 0 && <Rule x={skill!} label={rows[present]!.check} />}
            {lines.reverse()}
          </Chart>
        );
      }}
    </Gate>
  );
}

export function SkillTable({ args, skill }: Props) {
  const answer = useBudgeted("odds_table", args, useOdds().version);
  const { has_difficulty } = useRules();
  const across = args.across!.toLowerCase();
  const label = has_difficulty ? `Success by ${across} and difficulty` : `Outcomes by ${across}`;
  return (
    <Gate answer={answer}>
      {({ titles: [own, rival], columns, rows }) => (
        <>
          <div class="wd-scrolls" role="group" aria-label={label} tabIndex={0}>
            <table class="wd-figures wd-heat" aria-label={label}>
              <thead>
                <tr>
                  <th scope="col">{args.across}</th>
                  {columns.map(({ heading, name }) => (
                    <th key={heading} scope="col">
                      {name && <small class="wd-soft">{name}</small>} {heading}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((row) => (
                  <tr key={row.skill}>
                    <th scope="row">{row.check}</th>
                    {row.cells.map(([cell, other], n) => (
                      <td
                        key={n}
                        style={{ "--wd-share": cell?.p ?? 0 }}
                        title={cell?.fraction}
                        aria-current={row.skill === skill &&
                          (has_difficulty ? columns[n]!.present : !n)}
                      >
                        <b>{cell?.percent ?? "–"}</b> {other && <small>({other.percent})</small>}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          <p class="wd-muted">
            {label} in {own}
            {rival && `, with ${rival} in brackets`}. Exact, and then rounded.
          </p>
        </>
      )}
    </Gate>
  );
}
