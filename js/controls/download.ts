const TIME_TO_START_MS = 60_000;

/** Saves a file on the reader's own computer. */
export function download(content: Blob, name: string) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_START_MS);
}
