import { Picture } from "../charts/Picture.tsx";
import { Gate } from "./Gate.tsx";
import { useBudgeted, useOdds } from "./state.ts";

/** The cases that make up the chance of success. Python draws the tree, as it does in a cell. */
export function Why() {
  const { draft, version } = useOdds();
  return (
    <Gate answer={useBudgeted("odds_why", { draft }, version)}>
      {({ title, tree, notes }) => (
        <div class="wd-stack wd-why">
          <h3>{title}</h3>
          <Picture title={title}>
            <div
              class="wd-scrolls"
              role="group"
              aria-label="Tree of cases"
              tabIndex={0}
              // deno-lint-ignore react-no-danger
              dangerouslySetInnerHTML={{ __html: tree }}
            />
          </Picture>
          <p class="wd-muted wd-if-narrow">Scroll the tree sideways for the rest.</p>
          {notes.map((note) => <p key={note}>{note}</p>)}
        </div>
      )}
    </Gate>
  );
}
