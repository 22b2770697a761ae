// Narrow a form to what the rules would take from one player. `cases` is a list of `Possible` from spec.py.

import { h, link } from "./dom.js";
import { own } from "./slot.js";

const UNKNOWN = { options: {}, refusal: "" };

export function possibleFor(cases, handle) {
  return cases.find((each) => each.players.includes(handle)) ?? cases.find((each) => !each.players.length) ?? UNKNOWN;
}

export function narrowed(field, possible, state) {
  const options = state.showsAll ? undefined : own(possible.options, field.name);
  return options ? { ...field, options, isNarrowed: true } : field;
}

// The site is as old as the last tally, so a player can always overrule it.
export function wayOut(spec, root, isNarrowed) {
  const slot = root.at("showsAll");
  if (!isNarrowed) return null;
  return h("p", { key: "way-out", class: "quiet" },
    slot.value ? "Every choice is shown, even those that the rules may refuse. " : `The choices are those that ${spec.practiceTime ? "are possible now" : "were possible at the last tally"}. `,
    link(slot.value ? "Show only what is possible" : "Show every choice", () => slot.set(!slot.value)));
}
