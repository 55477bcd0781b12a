/** One die, drawn on a 48-unit square. */

import type { DieView } from "../kernel/messages.ts";

/** A spot, by its place on a 3 × 3 grid that is counted by rows. */
const spot = (place: number) =>
  `M${12 + 12 * (place % 3)} ${
    7.8 + 12 * Math.floor(place / 3)
  }a4.2 4.2 0 0 0 0 8.4a4.2 4.2 0 0 0 0-8.4`;
const SPOTS = ["4", "08", "048", "0268", "02468", "023568"]
  .map((places) => [...places].map(Number).map(spot).join(""));

function Cube({ face }: { face: number }) {
  return (
    <>
      <rect class="wd-die-body" x="1" y="1" width="46" height="46" rx="10" />
      <path d={SPOTS[face - 1]} />
    </>
  );
}

function Polyhedron({ face }: { face: number }) {
  return (
    <>
      <path class="wd-die-body" d="M24 .5 45 12v24L24 47.5 3 36V12z" />
      <path
        class="wd-die-facets"
        d="M24 7 40 35H8zM24 1v6L3 12l5 23-5 1m42 0-5-1 5-23-21-5M8 35l16 12 16-12"
      />
      <text x="24" y="31">{face}</text>
    </>
  );
}

/** A bare die, for the caller to name. A Wild Die has a star, so colour is not its only mark. */
export function DieFace({ sides, face, role }: Pick<DieView, "sides" | "face" | "role">) {
  const shape = sides === 6 ? "cube" : "polyhedron";
  return (
    <svg class={`wd-die wd-${shape} wd-${role}`} viewBox="0 0 48 48" aria-hidden>
      {sides === 6 ? <Cube face={face} /> : <Polyhedron face={face} />}
      {role === "wild" && (
        <path
          class="wd-die-star"
          d="m44-5 2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6-4.4-4.2 6-.8z"
        />
      )}
    </svg>
  );
}
