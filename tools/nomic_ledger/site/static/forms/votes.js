// The buttons for one vote, and the ballot that has a set of them for each proposal.

import { heading, optionFor, problemNote } from "./controls.js";
import { h } from "./dom.js";
import { control, gathered, nodesOf, slotFor } from "./inputs.js";
import { narrowed, possibleFor, wayOut } from "./possible.js";
import { sealedNames } from "./sealing.js";
import { isGroup, own } from "./slot.js";

const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
const isAhead = (spec, time) => new Date(time) > new Date(spec.practiceTime ?? Date.now());

// How things stand for this player: {possible, sealed, allowed, isLimited, notes}.
function standing(spec, proposal, handle, state) {
  const possible = possibleFor(proposal.possible, handle);
  const listed = own(possible.options, "vote")?.map(([value]) => value);
  const cast = Object.entries(proposal.cast).find(([, voters]) => voters.includes(handle))?.[0];
  const isLate = proposal.closes && !isAhead(spec, proposal.closes);
  return {
    possible,
    sealed: sealedNames(spec, proposal.slug),
    isLimited: listed?.length < spec.voting.options.length,
    allowed: (value) => state.showsAll || !listed || listed.includes(value),
    notes: [cast, possible.refusal, isLate && `Voting closed at ${when(proposal.closes)}.`].filter(Boolean).join(" "),
  };
}

function buttons(spec, place, legend, about, { allowed, notes, sealed }, isRequired) {
  const field = { label: legend, isSealed: sealed.includes("vote"), isQuiet: true };
  const slot = slotFor(field, place);
  const { options } = spec.voting;
  const chosen = optionFor(options.map((option) => [option.value]), slot.text)?.[0] ?? "";
  const choice = ({ value, tone, help }) => h("label", { class: tone },
    h("input", {
      type: "radio", name: slot.name, value, autocomplete: "off", checked: value === chosen,
      disabled: Boolean(value) && value !== chosen && !allowed(value), onchange: () => slot.set(value),
    }),
    h("b", {}, value || "Skip"),
    isRequired && help && h("small", {}, help));
  const problem = chosen ? !allowed(chosen) && `The rules would not take ${chosen} from you now.` : isRequired && "Choose your vote.";
  const node = h("fieldset", { key: slot.name, class: "field choices" },
    h("legend", {}, heading(field)),
    (about || notes) && h("small", {}, about, " ", notes && h("b", {}, notes)),
    h("div", {}, options.map(choice), !isRequired && choice({ value: "", tone: "skip" })),
    problemNote(problem));
  return { node, raw: chosen || undefined };
}

// The vote and whatever else the rules ask of a voter, as [key, control] pairs.
export function voteControls(spec, fields, handle) {
  const proposal = spec.voting.proposals.find((each) => each.slug === spec.slug) ?? { slug: spec.slug, possible: [], cast: {} };
  const now = standing(spec, proposal, handle, fields.root.value);
  const vote = buttons(spec, fields.at("vote"), "Your vote", "", now, true);
  return [["vote", { raw: vote.raw, node: [vote.node, wayOut(spec, fields.root, now.isLimited)] }], ...extras(spec, fields, now)];
}

function extras(spec, slot, { possible, sealed }) {
  return spec.voting.extras.map((field) => {
    const asked = { ...narrowed(field, possible, slot.root.value), isSealed: sealed.includes(field.name) };
    return [field.name, control(asked, slot.at(field.name))];
  });
}

function ballotCard(spec, proposal, place, handle) {
  const slot = place.showing(isGroup(place.value) ? place.value : { vote: place.value });
  const now = standing(spec, proposal, handle, slot.root.value);
  const legend = spec.practiceTime ? proposal.title : h("a", { href: `../../proposals/${encodeURIComponent(proposal.slug)}/` }, proposal.title);
  const about = `By ${proposal.author}.${isAhead(spec, proposal.closes) ? ` Closes ${when(proposal.closes)}.` : ""}`;
  const vote = buttons(spec, slot.at("vote"), legend, about, now, false);
  const more = vote.raw ? extras(spec, slot, now) : [];
  return {
    node: h("div", { key: slot.name, class: "card" }, vote.node, nodesOf(more)),
    raw: gathered(more) ? gathered([["vote", vote], ...more]) : vote.raw,
    isLimited: now.isLimited,
  };
}

export function ballotControl(spec, slot, handle) {
  const { options, proposals, maxVotes } = spec.voting;
  const cards = proposals.map((proposal) => [proposal.slug, ballotCard(spec, proposal, slot.at(proposal.slug), handle)]);
  const raw = gathered(cards);
  const problem = raw ? raw.size > maxVotes && `A ballot holds at most ${maxVotes} votes.` : "Vote on at least one proposal.";
  const node = h("div", { key: slot.name },
    h("p", { class: "quiet" }, options.map(({ value, help }) => help && [h("b", {}, value), `: ${help} `])),
    cards.length ? nodesOf(cards) : h("p", {}, "Nothing is up for a vote."),
    wayOut(spec, slot.root, cards.some(([, card]) => card.isLimited)),
    problemNote(problem));
  return { node, raw };
}
