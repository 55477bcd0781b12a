"""Finds what a reader would trip over, by where the browser has put each word."""

_FAULTS = """root => {
    const LONGEST_ORDINARY_WORD = 14, SLACK = 1.5;
    const faults = [], words = [];
    const overlap = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
    const isInside = (box, edge) => box.left > edge.left - SLACK && box.right < edge.right + SLACK;
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, holder = node.parentElement;
        // Those in a drawing, or meant to lie over others, are placed on purpose.
        const placed = "svg, option, style, .wd-spoken, .wd-suggestions, .wd-suffix, .wd-tip";
        if (holder.closest(placed) || !holder.checkVisibility()) continue;
        for (const found of node.data.matchAll(/[\\p{L}\\p{N}♥♦♠♣]+/gu)) {
            const word = found[0], range = new Range();
            range.setStart(node, found.index);
            range.setEnd(node, found.index + word.length);
            const boxes = [...range.getClientRects()].filter(box => box.width);
            const isOrdinary = word.length <= LONGEST_ORDINARY_WORD;
            if (isOrdinary && new Set(boxes.map(box => Math.round(box.top))).size > 1)
                faults.push(`broken: ${word}`);
            words.push(...boxes.map(box => ({word, box})));
            for (let part = holder; root.contains(part); part = part.parentElement) {
                const overflow = getComputedStyle(part).overflowX;
                if (overflow === "auto") break;
                const isBound = part.matches(".wilddie, button, td") || overflow !== "visible";
                if (isBound && !boxes.every(box => isInside(box, part.getBoundingClientRect())))
                    faults.push(`cut or spilled: ${word}`);
            }
        }
    }
    words.forEach((one, place) => {
        for (const other of words.slice(place + 1)) {
            const [a, b] = [one.box, other.box];
            const isAcross = overlap(a, b, "top", "bottom") > Math.min(a.height, b.height) / 2;
            if (isAcross && overlap(a, b, "left", "right") > SLACK)
                faults.push(`overlapping: ${one.word}, ${other.word}`);
        }
    });
    // Captions that are set apart must not run into one word.
    for (const row of root.querySelectorAll(".wd-ends"))
        if (row.scrollWidth > row.clientWidth) faults.push(`crowded: ${row.textContent}`);
    return [...new Set(faults)];
}"""


def layout_faults(root):
    """List the ordinary words that break, and any that are cut, spill or overlap."""
    return root.evaluate(_FAULTS)
