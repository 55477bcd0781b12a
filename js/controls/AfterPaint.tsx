import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Follows its children a frame late, so that a roll's result never waits for what is around it. */
export function AfterPaint({ children }: { children: ComponentChildren }) {
  const [shown, setShown] = useState(children);
  useEffect(() => setShown(children), [children]);
  return <>{shown}</>;
}
