/** Playing cards, written as Python writes them: `QH`, `10S`, and the jokers `XR` and `XB`. */

/** A joker has a colour in place of a suit. */
const SUITS: Record<string, [symbol: string, name: string]> = {
  H: ["♥", "hearts"],
  D: ["♦", "diamonds"],
  S: ["♠", "spades"],
  C: ["♣", "clubs"],
  R: ["", "Red"],
  B: ["", "Black"],
};
const RANKS: Record<string, string> = { A: "Ace", K: "King", Q: "Queen", J: "Jack" };
const NOT_EMOJI = "\ufe0e";

export function readCard(card: string) {
  const isJoker = card[0] === "X";
  const rank = isJoker ? "Joker" : card.slice(0, -1);
  const suit = card.slice(-1);
  const [symbol, suitName] = SUITS[suit] ?? [suit, suit];
  return {
    isJoker,
    rank,
    /** The cards that lie together in a row. */
    family: isJoker ? rank : suit,
    symbol: symbol + NOT_EMOJI,
    name: isJoker ? `${suitName} joker` : `${RANKS[rank] ?? rank} of ${suitName}`,
    colour: "HDR".includes(suit) ? "wd-red" : "",
  };
}

export function Card({ card }: { card: string }) {
  const { isJoker, rank, symbol, name, colour } = readCard(card);
  return (
    <svg class={`wd-card ${colour}`} viewBox="0 0 60 84" role="img" aria-label={name}>
      <rect x=".5" y=".5" width="59" height="83" rx="6" />
      {isJoker
        ? (
          <>
            <path d={JESTERS_CAP} />
            <text x="30" y="70">{rank}</text>
          </>
        )
        : (
          <>
            <text x="13" y="17">{rank}</text>
            <text x="13" y="30">{symbol}</text>
            <text x="32" y="58" font-size="32">{symbol}</text>
          </>
        )}
    </svg>
  );
}

const bell = (x: number, y: number) => `M${x} ${y}a3 3 0 0 0 0 6 3 3 0 0 0 0-6`;
const JESTERS_CAP =
  "M17 46Q17 33 9 31q7-9 16 4 0-11 5-18 5 7 5 18 9-13 16-4-8 2-8 15zM16 48h28v4H16z" +
  bell(8, 31) + bell(30, 11) + bell(52, 31);

/** A card in running text. A joker has no suit to tell it by, so it says its colour. */
export function CardName({ card }: { card: string }) {
  const { isJoker, rank, symbol, name, colour } = readCard(card);
  return <span class={colour} role="img" aria-label={name}>{isJoker ? name : rank + symbol}</span>;
}
