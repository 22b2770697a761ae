// The state that a form starts from. `asked` is a Map of what its address, or a picker, asks for.

import { sealedNames } from "./sealing.js";
import { entriesOf, isGroup, own } from "./slot.js";

const inputNamed = (spec, name) => spec.inputs.find((input) => input.name === name && !input.private);

// `?amend=3` is ours unless the rules have given the move an input of that name. `?_amend=3` always is.
const ours = (spec, asked, name) => asked.get(`_${name}`) ?? (inputNamed(spec, name) ? undefined : asked.get(name));

// The number of the rule that `?amend=` names, by that number or by its group's own label.
function amendedRule(spec, asked) {
  const wanted = ours(spec, asked, "amend")?.toLowerCase();
  return entriesOf(spec.editor?.rules).find(([number, rule]) => [number, rule.name.toLowerCase()].includes(wanted))?.[0];
}

// Numbers and the like become text, as they do in a file.
function fromJson(text) {
  try {
    return JSON.parse(text, (_, value) => (isGroup(value) ? value : String(value ?? "")));
  } catch {
    return undefined;
  }
}

function parsed(spec, input, text) {
  if (input.type !== "changes") return ["list", "table", "votes"].includes(input.type) ? fromJson(text) : text;
  const isChange = (keys) => spec.editor.verbs.includes(keys[0]) && !keys.some((key) => key.startsWith("_"));
  return [fromJson(text)].flat().filter((change) => isGroup(change) && isChange(Object.keys(change)));
}

function askedFields(spec, asked) {
  const inputs = [...asked.keys()].map((name) => inputNamed(spec, name)).filter(Boolean);
  const fields = inputs.map((input) => [input.name, parsed(spec, input, asked.get(input.name))]);
  return spec.move === "revise" && asked.has("proposal") ? [...fields, ["proposal", asked.get("proposal")]] : fields;
}

// A recipe, or the proposal that is to be revised or carried out.
function sourceFor(spec, asked) {
  const name = spec.move === "propose" ? ours(spec, asked, "recipe") : asked.get("proposal");
  return spec.sources.find((source) => source.name === name);
}

// Splits [name, value] pairs at a place in the state into a table of the open ones, and pairs for `state.sealed`.
function apart(pairs, place, hidden) {
  const open = Object.fromEntries(pairs.filter(([name]) => !hidden.includes(name)));
  return [open, pairs.filter(([name]) => hidden.includes(name)).map(([name, value]) => [`${place}.${name}`, value])];
}

function ballotApart(spec, votes) {
  const split = entriesOf(votes).map(([slug, vote]) =>
    [slug, ...apart(Object.entries(isGroup(vote) ? vote : { vote }), `fields.votes.${slug}`, sealedNames(spec, slug))]);
  return [{ votes: Object.fromEntries(split.map(([slug, open]) => [slug, open])) }, split.flatMap(([, , sealed]) => sealed)];
}

export function stateFor(spec, asked, player) {
  const source = sourceFor(spec, asked);
  const given = askedFields(spec, asked);
  const [open, hidden] = spec.move === "ballot" && spec.sealing ? ballotApart(spec, new Map(given).get("votes")) : apart(given, "fields", sealedNames(spec, spec.slug));
  const [fields, sealed] = [{ ...source?.fields, ...open }, Object.fromEntries(hidden)];
  const amended = amendedRule(spec, asked);
  if (amended) fields.changes = [...(fields.changes ?? []), { amend: amended }];
  if (spec.move === "propose") fields.changes ??= [{ enact: "" }];
  const recipe = spec.move === "propose" && source ? source.name : "";
  const changesBy = source?.changesBy ?? "list";
  return { player: asked.get("player") ?? player, fields, body: asked.get("body") ?? source?.body ?? "", private: {}, sealed, recipe, changesBy, showsAll: false };
}

// Whether a draft still holds all that is asked for, and so may be taken up in place of a new one.
export function fits(spec, state, asked) {
  const [amended, recipe] = [amendedRule(spec, asked), ours(spec, asked, "recipe")];
  return askedFields(spec, asked).every(([name, value]) => JSON.stringify(own(state.fields, name)) === JSON.stringify(value))
    && (!asked.has("player") || state.player === asked.get("player"))
    && (!asked.has("body") || state.body === asked.get("body"))
    && (recipe === undefined || state.recipe === recipe)
    && (amended === undefined || [state.fields.changes].flat().some((change) => own(change, "amend") === amended));
}
