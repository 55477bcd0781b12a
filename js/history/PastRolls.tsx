/** The list: a page of rolls at a time, each of which opens to its dice. */

import { useEffect, useState } from "preact/hooks";
import { formatNumber } from "../charts/axis.ts";
import { Button } from "../controls/Button.tsx";
import { ProblemNote } from "../controls/fields.tsx";
import { useForms } from "../controls/forms.ts";
import { usePlay, useQuery, useTrait } from "../kernel/hooks.ts";
import type { Entry, HistoryFilter } from "../kernel/messages.ts";
import { Tray } from "../pieces/Tray.tsx";
import { Amend } from "../roll/Amend.tsx";
import { ResultWords } from "../roll/Result.tsx";
import { RollActions } from "../roll/RollActions.tsx";
import { useRoller } from "../roll/roller.ts";
import { LineCells, Lines } from "../roll/RollLists.tsx";
import { timeText } from "./time.ts";

/** Pages start at a key, not at an offset: each is as quick as the first, and new rolls move none. */
export function usePages(wanted: HistoryFilter) {
  const filter = JSON.stringify(wanted);
  const [trail, setTrail] = useState({ filter, keys: [] as number[] });
  const keys = trail.filter === filter ? trail.keys : [];
  const answer = useQuery(
    "history_page",
    { wanted, before: keys.at(-1) },
    usePlay().revision,
  );
  const go = (keys: number[]) => setTrail({ filter, keys });
  const isOutOfRolls = !answer.stale && answer.data?.lines.length === 0;
  useEffect(() => go([]), [filter]);
  useEffect(() => void (isOutOfRolls && go([])), [isOutOfRolls]);
  return { ...answer, keys, go };
}

export function Pager(
  { pages, pageCount }: { pages: ReturnType<typeof usePages>; pageCount?: number },
) {
  const { data, keys, go } = pages;
  const last = data!.lines.at(-1)!.key;
  if (!keys.length && !data!.has_older) return null;
  return (
    <div class="wd-row wd-pager" role="group" aria-label="Pages">
      <Button kind="quiet" unavailable={!keys.length} onClick={() => go([])}>« Newest</Button>
      <Button kind="quiet" unavailable={!keys.length} repeats onClick={() => go(keys.slice(0, -1))}>
        ‹ Newer
      </Button>
      <span aria-live="polite">
        Page {keys.length + 1}
        {!!pageCount && ` of ${formatNumber(pageCount)}`}
      </span>
      <Button
        kind="quiet"
        unavailable={!data!.has_older}
        waiting={pages.stale}
        repeats
        onClick={() => go([...keys, last])}
      >
        Older ›
      </Button>
    </div>
  );
}

export function PastRolls({ lines }: { lines: Entry[] }) {
  const rows = useForms("past rolls");
  return (
    <Lines label="Past rolls" kind="wd-past">
      {lines.map((line) => (
        <li key={line.key}>
          <button
            type="button"
            aria-expanded={!!rows.named(`${line.key}`)}
            onClick={rows.opener(`${line.key}`).onClick}
          >
            <span class="wd-muted">{line.id}</span> <LineCells line={line} />{" "}
            <span class="wd-muted wd-clip wd-aside-cell">{line.thrown}</span>{" "}
            <span class="wd-muted wd-aside-cell">
              {[line.session && `Session ${line.session}`, timeText(line.when)].filter(Boolean)
                .join(" · ")}
            </span>
          </button>
          {rows.named(`${line.key}`) && <Opened rollKey={line.key} />}
        </li>
      ))}
    </Lines>
  );
}

function Opened({ rollKey }: { rollKey: number }) {
  const { revision, read_only } = usePlay();
  const { data: roll, problem } = useQuery("history_roll", { key: rollKey }, revision);
  return (
    <div class="wd-stack wd-opened">
      <ProblemNote problem={problem} />
      {roll && (
        <>
          {(roll.dice.length > 0 || roll.card) && <Tray dice={roll.dice} card={roll.card} />}
          <div class="wd-result">
            <ResultWords roll={roll} />
          </div>
          <ul class="wd-row wd-muted">
            {[...roll.facts, ["Time", timeText(roll.when, "short")]].map(([name, value]) =>
              value && (
                <li key={name}>
                  <b>{name}</b> {value}
                </li>
              )
            )}
          </ul>
          {!read_only && <Actions id={rollKey} />}
        </>
      )}
    </div>
  );
}

function Actions({ id }: { id: number }) {
  const { data: roll } = useQuery("show_roll", { roll: id }, usePlay().revision);
  const { opponent, throwing } = useRoller();
  const [, setTab] = useTrait("tab");
  // An opposed check, or an amendment that needs another real die, goes on in the Roll tab.
  const begun = throwing.entry ?? opponent?.id;
  const [earlier] = useState(begun);
  useEffect(() => void (begun && begun !== earlier && setTab("roll")), [begun]);
  const place = `past roll ${id}`;
  return (
    <>
      {roll && <RollActions roll={roll} place={place} />}
      <Amend place={place} />
    </>
  );
}
