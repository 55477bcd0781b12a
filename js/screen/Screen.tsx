import type { Screen as View, ShownList, ShownRoll } from "../kernel/messages.ts";
import { Tray } from "../pieces/Tray.tsx";
import { ChartTable } from "../roll/ChartTable.tsx";
import { Verdict } from "../roll/Result.tsx";

const CROWD = 12;

/** What the players see. It is given no way to reach the game, and has no controls. */
export function Screen({ view }: { view: View }) {
  const { title, roll, group, order, chart, purses } = view;
  return (
    <>
      <section class="wd-stage" aria-live="polite">
        {roll ? <Shown roll={roll} /> : group ? <List list={group} /> : <h1>{title}</h1>}
      </section>
      {order && <List list={order} />}
      {chart && <ChartTable chart={chart} roll={roll} />}
      {purses.length > 0 && (
        <ul class="wd-purses" aria-label="Points">
          {purses.map(([name, points]) => (
            <li key={name}>
              <b>{name}</b> {points.map((words) => <span key={words}>{words}</span>)}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function Shown({ roll }: { roll: ShownRoll }) {
  return (
    <>
      <h1>
        {roll.title} <small>{roll.against}</small>
      </h1>
      <Tray dice={roll.dice} card={roll.card} tumble={roll.key} />
      <div class="wd-result">
        <Verdict roll={roll} />
      </div>
    </>
  );
}

function List({ list: { title, lines } }: { list: ShownList }) {
  return (
    <section class={lines.length > CROWD ? "wd-roster wd-crowd" : "wd-roster"}>
      <h2>{title}</h2>
      <ol aria-label={title}>
        {lines.map(({ score, name, remark, is_turn, is_out }) => (
          <li key={name} aria-current={is_turn} class={is_out ? "wd-out" : ""}>
            <span>{score}</span>{" "}
            <span>
              <b>{name}</b> <small>{remark}</small>
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}
