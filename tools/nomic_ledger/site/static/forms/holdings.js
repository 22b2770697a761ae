// What the player holds, and the boards that they play on. `holdings` is `Holdings` in spec.py.

import { h } from "./dom.js";
import { own } from "./slot.js";

export function heldList(held) {
  return held.length > 0 && h("dl", { class: "held" }, held.map(([label, html]) => h("div", {}, h("dt", {}, label), h("dd", { html }))));
}

export function holdingsCard({ holdings, practiceTime }, handle) {
  const theirs = own(holdings.players, handle) ?? [];
  const held = [...theirs, ...holdings.boards];
  const heading = [theirs.length ? handle : "The game", practiceTime ? "now" : "at the last tally"].join(", ");
  return held.length > 0 && h("div", { key: "holdings", class: "card holdings" }, h("p", { class: "quiet" }, heading), heldList(held));
}
