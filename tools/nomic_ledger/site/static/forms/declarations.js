// Controls for the values that a rule declares: its new settings, and what the players keep by hand.
// `sort` is `Declarable` in spec.py, and says which of the two is meant.

import { button, fold, h } from "./dom.js";
import { control, gathered, nodesOf } from "./inputs.js";
import { apparentType, labelOf, nameOf } from "./reading.js";
import { isGroup } from "./slot.js";

const PLAIN_NAME = /^[a-z][a-z0-9_]*$/;
const ANY_NAME = /^\p{L}[\p{L}\p{M}\p{N}_]*$/u;

function columnsField(columns, sort) {
  const options = sort.types.filter(({ type }) => !["choice", "table"].includes(type)).map(({ type, label }) => [type, label]);
  // A column with limits or choices, which only a file can declare, is shown part by part.
  const isPlain = Object.values(columns ?? {}).flat().every((part) => !isGroup(part));
  const help = "With none, each entry has a name and an amount. With some, each has a name and these.";
  return { name: "columns", label: "Columns", type: "table", help, item: isPlain ? { type: "choice", options } : undefined };
}

function partsFor(type, parts, sort) {
  if (type === "table") return [columnsField(parts.columns, sort), ...(parts.min || parts.max ? partsFor("number") : [])];
  if (type === "choice") return [{ name: "choices", label: "Choices", type: "list", required: true }];
  if (!["whole", "number"].includes(type)) return [];
  return [{ name: "min", label: "Least", type }, { name: "max", label: "Most", type }];
}

// `first` and `last` are further controls to show among its details.
export function declarationControl(name, place, sort, first, last) {
  const parts = isGroup(place.value) ? place.value : { value: place.value };
  const type = parts.type ?? (parts.columns ? "table" : parts.choices ? "choice" : apparentType(parts.value ?? ""));
  // The first edit writes the type down, or "five" in the place of 3 would turn a number into text.
  const slot = place.showing({ ...parts, type });
  const types = sort.types.map((each) => [each.type, each.label]);
  const typing = control({ label: "Type", type: "choice", options: types, required: true }, slot.at("type"));
  const fields = [...partsFor(type, parts, sort), { name: "help", label: "What it is for", type: "text" }, ...sort.parts];
  const rest = fields.map((field) => [field.name, control(field, slot.at(field.name))]);
  const given = gathered(rest) ?? new Map();
  const entries = given.has("columns") ? undefined : { type: "number" };
  const value = control({
    ...(type === "table" && { item: entries }),
    ...sort.types.find((each) => each.type === type),
    ...(type === "choice" && { options: (given.get("choices") ?? []).map((word) => [word, word]) }),
    label: type === "table" ? `${labelOf(name) || "The table"} starts with` : labelOf(name) || "Value", help: given.get("help"), min: given.get("min"), max: given.get("max"), isQuiet: true,
  }, slot.at("value"));
  const valued = type === "table" && !value.raw ? [] : [["value", value.raw ?? ""]];
  const typed = parts.type ? [["type", type]] : [];
  return {
    raw: isGroup(place.value) ? new Map([...valued, ...typed, ...given]) : value.raw ?? "",
    node: h("div", { class: "declared" },
      h("p", { class: "eyebrow" }, sort.noun),
      value.node,
      fold("Name, type and limits", !name, first, typing.node, h("div", { class: "settings" }, nodesOf(rest)), last)),
  };
}

function nameProblem(name, taken, sort) {
  if (taken.includes(name)) return "This name is taken.";
  if (!sort.isInText) return !ANY_NAME.test(name) && "Start with a letter, and use only letters, digits and spaces.";
  return !PLAIN_NAME.test(name) && "Start with a letter, and use only a to z, digits and spaces.";
}

// `rows` holds [name, declaration] pairs, and `taken` the names that the rule has already.
export function newDeclarations(rows, taken, sort) {
  const table = new Map();
  const nodes = rows.value.map(([typed], at) => {
    const name = nameOf(typed);
    const problem = nameProblem(name, [...taken, ...table.keys()], sort);
    const naming = control({ label: "Name", type: "text", required: true, isExact: true, problem }, rows.at(at).at(0));
    const remove = button("Remove", () => rows.set(rows.value.toSpliced(at, 1), "The value is removed."));
    const { raw, node } = declarationControl(name, rows.at(at).at(1), sort, naming.node, remove);
    if (name) table.set(name, raw);
    return node;
  });
  const add = button(`+ ${sort.noun}`, () => rows.set([...rows.value, ["", { value: "0", type: "whole" }]]));
  return { node: h("div", { key: rows.name }, nodes), add, raw: table };
}
