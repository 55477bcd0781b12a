import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { download } from "../controls/download.ts";
import { asPng, asSvg, handout } from "./handout.ts";

const FORMATS = { SVG: asSvg, PNG: asPng };

/** A drawing and its legend, which can be saved under `title` for a handout. */
export function Picture({ title, children }: { title: string; children: ComponentChildren }) {
  const figure = useRef<HTMLElement>(null);
  const name = title.toLowerCase().match(/[\p{L}\d+]+/gu)!.join("-").slice(0, 80);
  return (
    <figure ref={figure} class="wd-picture" aria-label={title}>
      {children}
      <div class="wd-save">
        Save as
        {Object.entries(FORMATS).map(([format, write]) => (
          <Button
            key={format}
            kind="link"
            onClick={async () =>
              download(
                await write(handout(figure.current!, title)),
                `${name}.${format.toLowerCase()}`,
              )}
          >
            {format}
          </Button>
        ))}
      </div>
    </figure>
  );
}
