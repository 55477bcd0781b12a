/** Notices when the user turns to the widget. Another notebook may have played meanwhile. */

import { useEffect, useRef, useState } from "preact/hooks";
import { useConnection, useStep } from "../kernel/hooks.ts";

const AT_REST_MS = 1000;
const TIME_TO_READ_MS = 1000;

/** Whether catching up has just changed the game, perhaps under a pointer on its way to a button. */
export function useSurprise() {
  const connection = useConnection();
  const [surprise, setSurprise] = useState<object>();
  useStep(() => {
    const isOwnClick = connection.clicks.sent > connection.clicks.answered;
    if (connection.isCatchingUp && !isOwnClick) setSurprise({});
  });
  useEffect(() => {
    const timer = surprise && setTimeout(setSurprise, TIME_TO_READ_MS, undefined);
    return () => clearTimeout(timer);
  }, [surprise]);
  return !!surprise;
}

/** The root's listeners. None catches up during a press, which would change what is pressed. */
export function useAttention() {
  const { catchUp, clicks } = useConnection();
  const movedAt = useRef(-Infinity);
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
    onClickCapture: () => void clicks.inputs++,
    onKeyDownCapture(event: KeyboardEvent) {
      clicks.inputs++;
      // Enter that is held down is one press, as a double click is one click.
      const isHeld = event.repeat && event.key === "Enter";
      if (isHeld && !(event.target as Element).matches("textarea")) event.preventDefault();
    },
  };
}
