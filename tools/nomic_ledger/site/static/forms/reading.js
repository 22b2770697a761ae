// Read what was typed as the engine will, so that the form can refuse it first.

const WHOLE = /^[+-]?\d{1,18}$/;
const NUMBER = /^[+-]?\d{1,18}(\.\d{1,18}|\/0*[1-9]\d{0,17})?$/;
const DICE = /^[\d\s+-]*d\d[\dd\s+-]*$/i;
const HANDLE = /^[\p{L}\p{N}](?!.*(\.\.|[-_.]_|\.$))[\p{L}\p{Nd}\p{Mn}\p{Mc}_.-]{0,63}$/u;
// The commonest of the characters that the engine refuses in front matter. They come in with pasted text.
const HIDDEN = /(?![\t\n\r])[\p{Cc}\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff]/u;

export function handleOf(typed) {
  const handle = typed.trim().replace(/^@/, "").toLowerCase().normalize("NFC");
  return HANDLE.test(handle) ? handle : null;
}

// A key or a choice with its case, spaces and hyphens evened out.
export const nameOf = (text) => text.trim().toLowerCase().split(/[\s-]+/).join("_");

export const labelOf = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

// The type that the engine gives to a setting that declares none.
export function apparentType(text) {
  if (NUMBER.test(text)) return WHOLE.test(text) ? "whole" : "number";
  return /^(true|false)$/i.test(text) ? "flag" : "text";
}

export function hiddenProblem(text) {
  const code = HIDDEN.exec(text)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return code && `This holds the invisible character U+${code}. Delete it.`;
}

function valueOf(number) {
  const [top, bottom = 1] = number.split("/");
  return top / bottom;
}

// The engine says what is wrong with any dice, and with a total that is out of range.
export function numberProblem(typed, { type, min, max, takesDice, isRecorded }) {
  if (takesDice && DICE.test(typed)) return null;
  if (isRecorded && typed.startsWith("+")) return numberProblem(typed, { type });
  if (isRecorded && typed.startsWith("-")) return `To take some away, give the new total. For the value ${typed}, write =${typed}.`;
  const text = isRecorded ? typed.replace(/^=/, "") : typed;
  if (type === "whole" && !WHOLE.test(text)) return "Give a whole number in digits, such as 5.";
  if (!NUMBER.test(text)) return "Give a number in digits, such as 2, 0.5 or 1/3.";
  if (min && valueOf(text) < valueOf(min)) return `The least allowed is ${min}.`;
  if (max && valueOf(text) > valueOf(max)) return `The most allowed is ${max}.`;
  return null;
}
