import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { download } from "../controls/download.ts";
import { ProblemNote } from "../controls/fields.tsx";
import type { Args } from "../kernel/connection.ts";
import { useConnection } from "../kernel/hooks.ts";
import type { Export, HistoryFilter, Problem } from "../kernel/messages.ts";

type Extension = Args<"history_download">["extension"];

const FORMATS: Record<Extension, string> = {
  csv: "CSV",
  xlsx: "Excel",
  jsonl: "JSON Lines",
  parquet: "Parquet",
};

function save({ type, content }: Export, name: string) {
  const text = atob(content);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  download(new Blob([bytes], { type }), name);
}

/** Saves every roll that matches, not only this page, on the reader's own computer. */
export function Download({ wanted }: { wanted: HistoryFilter }) {
  const connection = useConnection();
  const [extension, setExtension] = useState<Extension>("csv");
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  async function fetchAndSave() {
    setBusy(true);
    const reply = await connection.request("history_download", { wanted, extension });
    setBusy(false);
    setProblem(reply.error);
    if (reply.result) save(reply.result, `rolls.${extension}`);
  }
  return (
    <>
      <div class="wd-download">
        <select
          class="wd-input"
          aria-label="File format"
          value={extension}
          onChange={(event) => setExtension(event.currentTarget.value as Extension)}
        >
          {Object.entries(FORMATS).map(([key, name]) => (
            <option key={key} value={key}>{name}</option>
          ))}
        </select>
        <Button unavailable={isBusy} onClick={fetchAndSave}>
          {isBusy ? "Writing…" : "Download"}
        </Button>
      </div>
      <ProblemNote problem={problem} />
    </>
  );
}
