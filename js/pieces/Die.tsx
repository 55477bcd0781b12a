/** One die, drawn on a 48-unit square. */

import type { DieView } from "../kernel/messages.ts";
import { SHAPES, SPOTS, TOKEN } from "./shapes.ts";

/** A bare die, for the caller to name. A Wild Die has a star, so colour is not its only mark. */
export function DieFace({ sides, face, role }: Pick<DieView, "sides" | "face" | "role">) {
  const shape = SHAPES[sides] ?? TOKEN;
  const kind = sides === SPOTS.length ? "cube" : "numbered";
  return (
    <svg class={`wd-die wd-${kind} wd-${role}`} viewBox="0 0 48 48" aria-hidden>
      <path class="wd-die-body" d={shape.body} />
      {kind === "cube" ? <path d={SPOTS[face - 1]} /> : (
        <>
          <path class="wd-die-front" d={shape.front} />
          <path class="wd-die-edges" d={shape.front + shape.edges} />
          <text x="24" y={shape.baseline} font-size={shape.size}>{face}</text>
          {shape === TOKEN && <text x="24" y="40" font-size="12" font-weight="400">d{sides}</text>}
        </>
      )}
      {role === "wild" && (
        <path
          class="wd-die-star"
          d="m44-5 2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6-4.4-4.2 6-.8z"
        />
      )}
    </svg>
  );
}
