/** Lets a long check such as `d4+d8+2d20kh1` wrap before a `+`, and not inside a term. */
export const wrappable = (text: string) =>
  text.split(/(?=\+\d*d)/i).map((part, n) => n ? [<wbr key={n} />, part] : part);
