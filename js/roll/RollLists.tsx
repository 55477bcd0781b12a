import type { ComponentChildren } from "preact";
import { Button } from "../controls/Button.tsx";
import { wrappable } from "../controls/wrappable.tsx";
import { useCommands } from "../kernel/commands.ts";
import { usePlay } from "../kernel/hooks.ts";
import type { Due, Play, RollLine } from "../kernel/messages.ts";
import { CardName } from "../pieces/Card.tsx";
import { toneOf } from "./Result.tsx";
import { useRoller } from "./roller.ts";

interface Picking {
  shown?: number;
  onPick(id: number): void;
}

/** A group's order, until it is dismissed. A click on a line also makes its roller the next. */
export function GroupOrder({ shown, onPick }: Picking) {
  const { group, group_title, due } = usePlay();
  const { setCharacter } = useRoller();
  const { run } = useCommands();
  if (!group.length) return null;
  return (
    <div class="wd-box wd-order">
      <div class="wd-row wd-spread">
        <b>{group_title}</b>
        <Button kind="link" onClick={() => run("dismiss_group", { member: group[0]!.id })}>
          Dismiss
        </Button>
      </div>
      <Lines label="Group order">
        {group.map((line, index) => (
          <Line
            key={line.id}
            number={`${index + 1}.`}
            {...{ line, shown, due }}
            onPick={(id) => {
              onPick(id);
              setCharacter(line.character);
            }}
          />
        ))}
      </Lines>
    </div>
  );
}

/** The recent and open rolls. Those of an earlier game session come under its number. */
export function RecentRolls(
  { play: { group, recent, session, due }, ...picking }: Picking & { play: Play },
) {
  const lines = recent.filter((line) => !group.some(({ id }) => id === line.id));
  if (!lines.length) return null;
  return (
    <Lines label="Recent rolls">
      {lines.flatMap((line, index) => [
        line.session !== (lines[index - 1]?.session ?? session) && (
          <li key={-line.id} class="wd-divider wd-muted">Session {line.session}</li>
        ),
        <Line key={line.id} number={line.id} {...{ line, due }} {...picking} />,
      ])}
    </Lines>
  );
}

/** A list of rolls, in columns if its own width allows. */
export function Lines(props: { label: string; kind?: string; children: ComponentChildren }) {
  return (
    <div class="wd-list">
      <ol class={`wd-lines ${props.kind ?? ""}`} aria-label={props.label}>{props.children}</ol>
    </div>
  );
}

interface LineProps extends Picking {
  number: string | number;
  line: RollLine;
  due: Due[];
}

/** Picking a line brings its roll back to the tray, with its open choices. */
function Line({ number, line, shown, due, onPick }: LineProps) {
  const badge = due.find(({ id }) => id === line.id)?.stage ?? (line.undecided && "open");
  return (
    <li>
      <button
        type="button"
        aria-current={line.id === shown}
        onClick={({ detail }) => detail > 1 || onPick(line.id)} // A pick moves the list.
      >
        <span class="wd-muted">{number}</span> <LineCells line={line} />{" "}
        <span class={badge ? "wd-badge" : "wd-spend"}>
          {badge || (line.open && "may spend")}
        </span>
      </button>
    </li>
  );
}

/** Who rolled what, its score and its verdict: three columns of a list. */
export function LineCells({ line }: { line: RollLine }) {
  return (
    <>
      <span class="wd-clip">
        <b>{line.character}</b> {wrappable(line.what)}
        {line.hidden && [" ", <i key="hidden" class="wd-spend">hidden</i>]}
      </span>{" "}
      <span>{line.score}</span>{" "}
      <span class="wd-clip">
        {line.success !== null && (
          <b
            class={toneOf(line.success)}
            role="img"
            aria-label={line.success ? "success" : "failure"}
          >
            {line.success ? "✓" : "✗"}
          </b>
        )}&nbsp;{line.margin} {line.card && <CardName card={line.card} />} {line.remark}
      </span>
    </>
  );
}
