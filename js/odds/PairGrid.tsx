import { useMemo, useRef } from "preact/hooks";
import { formatNumber } from "../charts/axis.ts";
import { useCursor } from "../charts/cursor.ts";
import { Picture } from "../charts/Picture.tsx";
import { useQuery, useRules } from "../kernel/hooks.ts";
import type { Draft, GridOutcome, Pairs, RollView } from "../kernel/messages.ts";
import { useRoller } from "../roll/roller.ts";
import { useOdds } from "./state.ts";

const [SQUARE, LARGEST_CELL, SIDE] = [16, 30, 320];
const MARGIN = 30;

/** A spend is undeclared once it is rolled, which is no new question. */
const asksAnew = (draft: Draft, then: Draft) =>
  draft.check !== then.check || draft.character !== then.character ||
  Object.entries(draft.declarations).some(([name, value]) => then.declarations[name] !== value);

/** Every way that the dice can fall: for the roll in the tray, until another check is typed. */
export function PairGrid({ roll }: { roll: RollView | null }) {
  const { draft } = useRoller().inPlay;
  const { name } = useRules();
  const { hidden, version, draftAtRoll } = useOdds();
  const past = roll?.variant === name && !asksAnew(draft, draftAtRoll) ? roll : undefined;
  const args = hidden ? null : { subject: past?.id ?? draft };
  const { data, problem, stale } = useQuery("pair_grid", args, past?.seen ?? version);
  // While the goal is half typed, the last grid stays.
  const grid = useRef(data);
  if (!problem) grid.current = data;
  if (!grid.current && !problem) return null;
  return (
    <div class="wd-stack wd-aside wd-pairs wd-fades" aria-busy={stale}>
      {grid.current && <Grid {...grid.current} />}
    </div>
  );
}

/** The grid of the Odds tab's check, if it throws two dice. */
export function OddsGrid() {
  const { draft, version } = useOdds();
  const { title } = useRules();
  const { data, stale } = useQuery("pair_grid", draft.aim ? null : { subject: draft }, version);
  return data?.sides.length !== 2 ? null : (
    <div class="wd-pairs wd-fades" aria-busy={stale}>
      <Picture title={`${labelOf(data)} in ${title}, with their ${data.numbers}`}>
        <Grid {...data} />
      </Picture>
    </div>
  );
}

const labelOf = ({ cells, sides, title }: Pairs) =>
  `All ${cells.length} ${sides.length > 1 ? "pairs" : "faces"} at ${title}`;

function Grid(pairs: Pairs) {
  const { names, sides, numbers, outcomes, cells, marks } = pairs;
  const cell = Math.min(SIDE / Math.max(...sides), LARGEST_CELL);
  const arePoints = numbers !== "totals";
  const isPair = sides.length > 1;
  const columns = sides.at(-1)!;
  const rows = cells.length / columns;
  const [width, height] = [MARGIN + columns * cell + 1, MARGIN + rows * cell + 1];
  const facesAt = (index: number) =>
    [Math.floor(index / columns) + 1, index % columns + 1] as const;
  const middle = (face: number) => MARGIN + (face - 0.5) * cell;
  const place = (index: number) =>
    `translate(${facesAt(index).map(middle).reverse()})scale(${cell / SQUARE})`;
  const label = labelOf(pairs);

  const cursor = useCursor({
    label,
    count: cells.length,
    start: marks.at(-1),
    down: columns,
    describe(index) {
      const [outcome, number] = cells[index]!;
      const worth = arePoints
        ? number ? `, ${number} VP` : ""
        : number === null
        ? ""
        : `, total ${formatNumber(number)}`;
      const faces = facesAt(index).slice(-sides.length).join(" and ");
      return [`${faces}: ${outcomes[outcome]!.title}${worth}`];
    },
    locate(x, y, box) {
      const along = (pixel: number, count: number) =>
        Math.max(0, Math.min(Math.floor((pixel * width / box.width - MARGIN) / cell), count - 1));
      return along(y, rows) * columns + along(x, columns);
    },
  });

  const squares = useMemo(
    () =>
      cells.map(([outcome, number], index) => (
        <g key={index} transform={place(index)}>
          <Square {...outcomes[outcome]!} number={arePoints ? number || null : number} />
        </g>
      )),
    [cells],
  );
  const ring = (index: number, kind: string) => (
    <rect class={`wd-ring ${kind}`} transform={place(index)} x={-9} y={-9} width={18} height={18} />
  );
  const ticks = (length: number) =>
    Array.from({ length }, (_, index) => index + 1).filter((face) =>
      cell > SQUARE || face === 1 || face % 5 === 0
    );

  return (
    <>
      <div class="wd-plot" {...cursor.props}>
        <svg
          viewBox={`0 0 ${width} ${height}`}
          style={{ maxWidth: width * 1.3 }}
          aria-hidden="true"
        >
          <text x={middle(columns / 2 + 0.5)} y={10}>{names.at(-1)}</text>
          {ticks(columns).map((face) => <text key={face} x={middle(face)} y={25}>{face}</text>)}
          {isPair && (
            <>
              <text transform={`translate(9 ${middle(rows / 2 + 0.5)})rotate(-90)`}>
                {names[0]}
              </text>
              {ticks(rows).map((face) => (
                <text key={face} x={20} y={middle(face) + 4}>{face}</text>
              ))}
            </>
          )}
          <g>{squares}</g>
          {marks.map((index, n) => ring(index, n < marks.length - 1 ? "wd-fell" : "wd-stands"))}
          {cursor.index !== undefined && ring(cursor.index, "wd-pointed")}
        </svg>
      </div>
      <p class="wd-muted">
        {label}. Numbers are {numbers}.
        <br />
        {cursor.index === undefined && !marks.length
          ? "Point at a square to read its outcome."
          : <b>{cursor.index === undefined && "The ring marks "}{cursor.lines}</b>}
      </p>
      <ul class="wd-legend">
        {outcomes.map(({ title, count, percent, ...look }) => (
          <li key={title} title={`${count} of ${cells.length}`}>
            <svg viewBox="-8 -8 16 16" width={16} aria-hidden="true">
              <Square {...look} />
            </svg>
            {title} {percent}
          </li>
        ))}
      </ul>
    </>
  );
}

function Square(
  { tone, sign, number }: Pick<GridOutcome, "tone" | "sign"> & { number?: number | null },
) {
  return (
    <g class={`wd-square wd-square-${tone}`}>
      <rect x={-7.25} y={-7.25} width={14.5} height={14.5} rx={tone === "mixed" ? 8 : 2.5} />
      <text y={3.3}>{sign || (typeof number === "number" && formatNumber(number))}</text>
    </g>
  );
}
