// Cards, numbers and sentences as the page writes them. A card is text such as "K" or "Th".

export const RANKS = [..."A23456789TJQK"];
export const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠" };

export const label = (card) => (card[0] === "T" ? "10" : card[0]);
export const spoken = (card) => (NAMES[card[0]] ?? card[0]) + (card[1] ? ` of ${SUITS[card[1]]}` : "");
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function cardsIn(text) {
  const cards = (text ?? "").replaceAll("10", "T").match(/[A2-9TJQK][cdhs]?/gi) ?? [];
  return cards.map((card) => card[0].toUpperCase() + card.slice(1).toLowerCase());
}

// The server writes a ten as T, alone or in a hand such as 5TJK. What it quotes is left as typed.
export function plainly(text) {
  return text.replace(/"[^"]*"|(?<!\w)'[^']*'|\b[A2-9TJQK]*T[A2-9TJQKx]*\b|\bT[cdhs]\b/g, (found) => {
    if (/^["']/.test(found)) return found;
    return found[1] in SIGNS ? `10${SIGNS[found[1]]}` : [...found].map(label).join("‑");
  });
}

// For a game's own sentences, in which a card may have its suit.
export function withSigns(text) {
  return plainly(text).replace(/\b([A2-9JQK])([cdhs])\b(?! (?:pone|dealer))/g, (_, rank, suit) => rank + SIGNS[suit]);
}

export function listed(texts) {
  return texts.length < 2 ? texts.join("") : `${texts.slice(0, -1).join(", ")} and ${texts.at(-1)}`;
}

export function percent(chance, places = 0) {
  const step = 10 ** -places;
  const shown = 100 * chance;
  if (chance > 1e-9 && shown < step / 2) return `<${step.toFixed(places)}%`;
  if (chance < 1 - 1e-9 && shown > 100 - step / 2) return `>${(100 - step).toFixed(places)}%`;
  return `${shown.toFixed(places)}%`;
}

export function signed(value, places = 2) {
  const size = Math.abs(value).toFixed(places);
  return `${value < 0 && Number(size) ? "−" : "+"}${size}`;
}
