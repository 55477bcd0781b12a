/** Notices when the user turns to the widget. Another notebook may have played meanwhile. */

import { useRef } from "preact/hooks";
import { useConnection } from "../kernel/hooks.ts";

const AT_REST_MS = 1000;

/** The root's listeners. None catches up during a press, which would change what is pressed. */
export function useAttention() {
  const { catchUp, clicks } = useConnection();
  const movedAt = useRef(-Infinity);
  const count = () => void clicks.inputs++;
  return {
    onPointerMove({ timeStamp, buttons }: PointerEvent) {
      if (timeStamp - movedAt.current > AT_REST_MS && !buttons) catchUp();
      movedAt.current = timeStamp;
    },
    onPointerLeave: () => void (movedAt.current = -Infinity),
    onFocusIn({ currentTarget, target, relatedTarget }: FocusEvent) {
      const isFromOutside = !(currentTarget as Node).contains(relatedTarget as Node | null);
      if (isFromOutside && !(target as Element).matches("button:active")) catchUp();
    },
    onClickCapture: count,
    onKeyDownCapture: count,
  };
}
