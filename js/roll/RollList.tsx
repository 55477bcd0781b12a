import type { RollLine } from "../kernel/traits.ts";
import { CardName } from "../pieces/Card.tsx";
import { toneOf } from "./Result.tsx";

interface Props {
  label: string;
  lines: RollLine[];
  shown?: number;
  /** Numbers the lines by their place, not by their roll's number. */
  ranked?: boolean;
  onPick(id: number): void;
}

/** Rolls, one a line. Picking one brings it back to the tray, with its open choices. */
export function RollList({ label, lines, shown, ranked, onPick }: Props) {
  return (
    <ol class="wd-lines" aria-label={label}>
      {lines.map((line, index) => (
        <li key={line.id}>
          <button type="button" aria-current={line.id === shown} onClick={() => onPick(line.id)}>
            <span class="wd-muted">{ranked ? `${index + 1}.` : line.id}</span>{" "}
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
            </span>{" "}
            <span>{line.open && <span class="wd-badge">open</span>}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
