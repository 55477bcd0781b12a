/** Playing cards, written as Python writes them: `QH`, `10S`. */

const SUITS: Record<string, [symbol: string, name: string]> = {
  H: ["♥", "hearts"],
  D: ["♦", "diamonds"],
  S: ["♠", "spades"],
  C: ["♣", "clubs"],
};
const RANKS: Record<string, string> = { A: "Ace", K: "King", Q: "Queen", J: "Jack" };
const NOT_EMOJI = "\ufe0e";

export function readCard(card: string) {
  const rank = card.slice(0, -1);
  const suit = card.slice(-1);
  const [symbol, suitName] = SUITS[suit] ?? [suit, suit];
  return {
    rank,
    symbol: symbol + NOT_EMOJI,
    name: `${RANKS[rank] ?? rank} of ${suitName}`,
    colour: "HD".includes(suit) ? "wd-red" : "",
  };
}

export function Card({ card }: { card: string }) {
  const { rank, symbol, name, colour } = readCard(card);
  return (
    <svg class={`wd-card ${colour}`} viewBox="0 0 60 84" role="img" aria-label={name}>
      <rect x=".5" y=".5" width="59" height="83" rx="6" />
      <text x="13" y="17">{rank}</text>
      <text x="13" y="30">{symbol}</text>
      <text x="32" y="58" font-size="32">{symbol}</text>
    </svg>
  );
}

/** A card in running text. */
export function CardName({ card }: { card: string }) {
  const { rank, symbol, name, colour } = readCard(card);
  return <span class={colour} role="img" aria-label={name}>{rank}{symbol}</span>;
}
