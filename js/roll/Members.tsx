/** Who takes part in a roll for several. */

import { Button } from "../controls/Button.tsx";
import { TextField } from "../controls/fields.tsx";
import type { Commands } from "../kernel/commands.ts";
import { useParty, useQuery } from "../kernel/hooks.ts";
import type { Character, Draft } from "../kernel/messages.ts";

export type Counts = Record<string, string>;

interface Props {
  counts: Counts;
  fault?: string;
  onChange(counts: Counts): void;
}

/** A count for each sheet: as it was `typed`, or else the `usual` one. */
export function countsOf(
  sheets: Character[],
  typed: Counts | undefined,
  usual: number,
): Counts {
  const known = new Map(Object.entries(typed ?? {}));
  return Object.fromEntries(
    sheets.map(({ name }) => [name, known.get(name) ?? `${usual}`]),
  );
}

export function CountFields({ counts, fault, onChange }: Props) {
  return (
    <>
      {useParty().filter(({ name }) => Object.hasOwn(counts, name)).map(({ name }) => (
        <TextField
          key={name}
          label={name}
          size="narrow"
          invalid={fault === name}
          value={counts[name]!}
          onInput={(count) => onChange({ ...counts, [name]: count })}
        />
      ))}
    </>
  );
}

interface OfferProps {
  draft: Draft;
  counts: Counts;
  commands: Commands;
  onRoll(counts: Counts): unknown;
}

/** After a refusal, offers the same roll without those who lack its trait. */
export function RollWithout({ draft, counts, commands, onRoll }: OfferProps) {
  const names = Object.keys(counts).filter((name) => +counts[name]!);
  const args = commands.problem?.field === "check" ? { draft, names } : null;
  const { data: lacking, stale } = useQuery("lacking_the_check", args);
  if (stale || !lacking?.length) return null;
  const without = { ...counts, ...Object.fromEntries(lacking.map((name) => [name, "0"])) };
  return (
    <div class="wd-line">
      <Button onClick={() => onRoll(without)}>Roll without {lacking.join(", ")}</Button>
    </div>
  );
}
