import { Button } from "../controls/Button.tsx";
import { useCommands, usePlay } from "../kernel/hooks.ts";
import type { Play, RollLine } from "../kernel/messages.ts";
import { CardName } from "../pieces/Card.tsx";
import { toneOf } from "./Result.tsx";
import { useRoller } from "./roller.ts";

interface Picking {
  shown?: number;
  onPick(id: number): void;
}

/** A group's order, until it is dismissed. A click on a line also makes its roller the next. */
export function GroupOrder({ shown, onPick }: Picking) {
  const { group, group_title } = usePlay();
  const { setCharacter } = useRoller();
  const { run } = useCommands();
  if (!group.length) return null;
  return (
    <div class="wd-box wd-order">
      <div class="wd-row wd-spread">
        <b>{group_title}</b>
        <Button kind="link" onClick={() => run("dismiss_group")}>Dismiss</Button>
      </div>
      <ol class="wd-lines" aria-label="Group order">
        {group.map((line, index) => (
          <Line
            key={line.id}
            number={`${index + 1}.`}
            {...{ line, shown }}
            onPick={(id) => {
              onPick(id);
              setCharacter(line.character);
            }}
          />
        ))}
      </ol>
    </div>
  );
}

/** The recent and open rolls. Those of an earlier game session come under its number. */
export function RecentRolls(
  { play: { group, recent, session }, ...picking }: Picking & { play: Play },
) {
  const lines = recent.filter((line) => !group.some(({ id }) => id === line.id));
  if (!lines.length) return null;
  return (
    <ol class="wd-lines" aria-label="Recent rolls">
      {lines.flatMap((line, index) => [
        line.session !== (lines[index - 1]?.session ?? session) && (
          <li key={-line.id} class="wd-divider wd-muted">Session {line.session}</li>
        ),
        <Line key={line.id} number={line.id} line={line} {...picking} />,
      ])}
    </ol>
  );
}

interface LineProps extends Picking {
  number: string | number;
  line: RollLine;
}

/** Picking a line brings its roll back to the tray, with its open choices. */
function Line({ number, line, shown, onPick }: LineProps) {
  return (
    <li>
      <button type="button" aria-current={line.id === shown} onClick={() => onPick(line.id)}>
        <span class="wd-muted">{number}</span> <LineCells line={line} />{" "}
        <span class={line.undecided ? "wd-badge" : "wd-spend"}>
          {line.undecided ? "open" : line.open && "may spend"}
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
        <b>{line.character}</b> {line.what}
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
        )} {line.card && <CardName card={line.card} />} {line.remark}
      </span>
    </>
  );
}
