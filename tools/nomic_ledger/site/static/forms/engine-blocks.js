// Show the blocks that the engine gives. Every word of them stays text.

import { SITE } from "./addresses.js";
import { h } from "./dom.js";

const MAX_CODE = 20000; // characters
const clipped = (text) => (text.length > MAX_CODE ? `${text.slice(0, MAX_CODE)}…` : text);
const MARKS = new Map([["+", "added"], ["-", "removed"]]);

// A rule that exists only in a draft has no page, so the link leads to the rules as they stand.
const cause = ({ rule, cited }) => rule !== null && [" (", h("a", { href: `${SITE}rules/#rule-${rule}` }, `Rule ${cited}`), ")"];

const SHOWN = new Map(Object.entries({
  heading: ({ text }) => h("h3", {}, text),
  text: ({ text }) => h("p", {}, text),
  quote: ({ text }) => h("blockquote", { class: "words" }, text),
  warning: ({ text }) => h("p", { class: "notice warning" }, h("b", {}, "Warning: "), text),
  code: ({ text }) => h("pre", { class: "code scroll", tabindex: 0 }, clipped(text)),
  diff: ({ text }) => h("pre", { class: "code" }, clipped(text).split("\n").map((line) => h("span", { class: MARKS.get(line[0]) }, `${line}\n`))),
  problem: ({ text, source }) => h("div", { class: "notice bad" },
    h("p", {}, text),
    source && h("pre", { class: "code" }, source)),
}));

export function account(blocks) {
  const nodes = [];
  for (const block of blocks) {
    if (block.kind !== "effect") {
      nodes.push(SHOWN.get(block.kind)(block));
      continue;
    }
    if (nodes.at(-1)?.tag !== "ul") nodes.push(h("ul", {}));
    nodes.at(-1).children.push(h("li", {}, block.text, cause(block)));
  }
  return h("div", { class: "account" }, nodes);
}
