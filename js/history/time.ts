import type { When } from "../kernel/messages.ts";

/** A table's time on the reader's own clock, or a log's as it was written. */
export function timeText({ instant, written }: When, timeZoneName?: "short") {
  if (!instant) return written;
  const time = new Date(instant);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  const zone = timeZoneName && time.toLocaleDateString("en", { timeZoneName }).split(", ").pop();
  return [local.toISOString().slice(0, 16).replace("T", " "), zone].filter(Boolean).join(" ");
}
