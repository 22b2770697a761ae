// Comparing words as people type them.

const PLAIN_LETTERS = new Map(Object.entries({ ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" }));
const NUMBERED = /^(?:(rule|proposal)s?\s*)?(?:no\.?\s*)?(#)?\s*([0-9]+)$/;

// Lower case, with no accents and one kind of apostrophe. search.py drops the same accents.
export function folded(text) {
  const bare = text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize("NFC");
  return bare.replace(/[øłđıßæœ]/g, (letter) => PLAIN_LETTERS.get(letter)).replace(/[‘’]/g, "'").replace(/\s+/g, " ").trim();
}

// "rule 3", "proposal #7", "#7" or "7", as the number and the things that it may name.
export function numberIn(text) {
  const [, kind, hash, digits] = NUMBERED.exec(folded(text)) ?? [];
  if (!digits) return null;
  return { number: Number(digits), kinds: kind ? [kind] : hash ? ["proposal", "rule"] : ["rule", "proposal"] };
}
