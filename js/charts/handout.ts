/** A picture as a file that needs no style sheet: ink on white, with its title and its legend. */

const STYLES = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "opacity"],
  ...["font-size", "font-weight", "text-anchor"],
];
const [MARGIN, LINE, PIXELS_A_LETTER, PNG_SCALE] = [16, 22, 8, 3];

function element(name: string, attributes: object, ...children: (Node | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

/** A copy of some marks that has their styles as attributes, which word processors read. */
function styled(source: Element): SVGElement {
  const style = getComputedStyle(source);
  const children = [...source.childNodes].map((child) =>
    child instanceof Element ? styled(child) : child.cloneNode()
  );
  const attributes = Object.fromEntries([
    ...[...source.attributes].map(({ name, value }) => [name, value]),
    ...STYLES.map((name) => [name, style.getPropertyValue(name)]),
  ]);
  // They would paint a label's halo over it.
  if (source.localName === "text") attributes.stroke = "none";
  return element(source.localName, { ...attributes, style: "" }, ...children);
}

/** Lays out the first SVG in `figure`, between the title and any legend. */
export function handout(figure: HTMLElement, title: string): SVGElement {
  const chart = figure.querySelector("svg")!;
  const width = Math.max(chart.clientWidth, 400);
  const parts: SVGElement[] = [];
  let y = MARGIN;
  function write(words: string, x: number, attributes = {}) {
    const letters = Math.floor((width - x) / PIXELS_A_LETTER);
    for (const line of words.match(RegExp(`\\S.{0,${letters}}(?!\\S)|\\S+`, "g")) ?? []) {
      parts.push(element("text", { x: MARGIN + x, y: y + 12, ...attributes }, line));
      y += LINE;
    }
  }
  function draw(svg: SVGElement) {
    const place = { x: MARGIN, y, width: svg.clientWidth, height: svg.clientHeight };
    const copy = styled(svg);
    Object.entries(place).forEach(([key, value]) => copy.setAttribute(key, `${value}`));
    copy.setAttribute("overflow", "visible");
    parts.push(copy);
    return place;
  }

  figure.classList.add("wd-on-paper");
  write(title, 0, { "font-weight": 700 });
  y += draw(chart).height + 6;
  for (const key of figure.querySelectorAll(".wd-legend li")) {
    const [sample, ...words] = key.childNodes;
    write(words.map((each) => each.textContent).join(""), draw(sample as SVGElement).width + 6);
  }
  figure.classList.remove("wd-on-paper");

  const size = { width: width + 2 * MARGIN, height: y + MARGIN };
  return element(
    "svg",
    { ...size, "font-family": "Arial, Helvetica, sans-serif", "font-size": 14 },
    element("title", {}, title),
    element("rect", { ...size, fill: "#fff" }),
    ...parts,
  );
}

export const asSvg = (page: SVGElement) =>
  new Blob([new XMLSerializer().serializeToString(page)], { type: "image/svg+xml" });

export async function asPng(page: SVGElement): Promise<Blob> {
  const image = new Image();
  const text = new XMLSerializer().serializeToString(page);
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
