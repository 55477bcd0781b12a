import { Button } from "../controls/Button.tsx";
import { useCommands, usePlay } from "../kernel/hooks.ts";
import type { RollLine } from "../kernel/traits.ts";
import { CardName } from "../pieces/Card.tsx";
import { toneOf } from "./Result.tsx";

interface Picking {
  shown?: number;
  onPick(id: number): void;
}

/** A group's order until it is dismissed, then the other recent and open rolls. */
export function RollLists(picking: Picking) {
  const { group, group_size, recent } = usePlay();
  const { run } = useCommands();
  const others = recent.filter((line) => !group.some(({ id }) => id === line.id));
  const cut = group_size > group.length ? `: first ${group.length} of ${group_size}` : "";
  return (
    <div class="wd-stack wd-lists" tabIndex={-1}>
      {group.length > 0 && (
        <div class="wd-box">
          <div class="wd-row wd-spread">
            <b>Group order{cut}</b>
            <Button kind="link" onClick={() => run("dismiss_group")}>Dismiss</Button>
          </div>
          <RollList label="Group order" lines={group} ranked {...picking} />
        </div>
      )}
      {others.length > 0 && <RollList label="Recent rolls" lines={others} {...picking} />}
    </div>
  );
}

interface Props extends Picking {
  label: string;
  lines: RollLine[];
  /** Numbers the lines by their place, not by their roll's number. */
  ranked?: boolean;
}

/** Rolls, one a line. Picking one brings it back to the tray, with its open choices. */
function RollList({ label, lines, shown, ranked, onPick }: Props) {
  return (
    <ol class="wd-lines" aria-label={label}>
      {lines.map((line, index) => (
        <li key={line.id}>
          <button type="button" aria-current={line.id === shown} onClick={() => onPick(line.id)}>
            <span class="wd-muted">{ranked ? `${index + 1}.` : line.id}</span>{" "}
            <LineCells line={line} /> <span>{line.open && <span class="wd-badge">open</span>}</span>
          </button>
        </li>
      ))}
    </ol>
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
