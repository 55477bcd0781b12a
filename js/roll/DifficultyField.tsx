import { Combobox } from "../controls/Combobox.tsx";
import { useRoller } from "./roller.ts";

/** A number, a name or a sum, in a rule that has a difficulty. */
export function DifficultyField({ invalid }: { invalid?: boolean }) {
  const { rules, draft, difficulty, opponent } = useRoller();
  const { ladder, usual_difficulty: usual } = rules;
  if (!rules.has_difficulty) return null;
  const rung = ladder.find(([, number]) => number === difficulty.value)?.[0];
  const named = ladder.map(([label, number]) => ({
    label,
    detail: `${number}`,
    text: `${number}`,
  }));
  const blank = usual === null
    ? { label: "None", detail: "", text: "" }
    : { label: "Usual", detail: `${usual}`, text: `${usual}` };
  const typed = difficulty.text.trim().toLowerCase();
  return (
    <Combobox
      label="Difficulty"
      value={difficulty.text}
      suffix={opponent
        ? `vs ${opponent.character || opponent.label || `#${opponent.id}`}`
        : draft.aim?.check && typed
        ? "if undefended"
        : rung}
      placeholder={`${usual ?? "none"}`}
      invalid={invalid}
      choices={[...named, blank]}
      completions={named.filter(({ label }) => typed && label.toLowerCase().includes(typed))}
      onInput={difficulty.type}
      onBlur={difficulty.commit}
    />
  );
}
