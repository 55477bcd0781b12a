import { useRoller } from "../roll/roller.ts";
import { Calculate, Reveal } from "./Gate.tsx";
import { useBudgeted, useOdds } from "./state.ts";

/** The chance of the check being typed. Half a check gets no scolding, only an empty line. */
export function ChanceLine() {
  const { draft } = useRoller();
  const secret = useOdds();
  const { hidden, version } = secret;
  const answer = useBudgeted("forecast", { draft, hidden }, version);
  const { data, stale } = answer;
  const odds = hidden ? undefined : data;
  return (
    <p class="wd-chance wd-line wd-fades" aria-busy={stale}>
      {data && (
        <span title={odds?.exactly}>
          {[data.code, data.against].filter(Boolean).join(" ")}
          {odds?.chance && [" · ", <b key="chance">{odds.chance}</b>]}
        </span>
      )}
      {answer.problem?.field === "conditions" && answer.problem.message}
      {odds?.changes.map(([label, chance]) => (
        <span key={label} class="wd-change">{label}: {chance}</span>
      ))}
      {odds?.unfinished && <Calculate answer={answer} kind="link" />}
      {data && <Reveal secret={secret} kind="link" />}
    </p>
  );
}
