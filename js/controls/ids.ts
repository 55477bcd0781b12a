import { useState } from "preact/hooks";

/** An element id. Preact's `useId` repeats itself across the widgets of one page. */
export const useUniqueId = () => useState(() => `wd-${Math.random().toString(36).slice(2)}`)[0];
