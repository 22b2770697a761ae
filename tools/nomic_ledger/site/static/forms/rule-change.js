// The controls of a change that enacts or amends a rule. An amendment holds only what was edited.
//
// The state holds the change as a file would, with three more keys. `_was` is the text that the player began to edit.
// `_settings` and `_keeps` have the new ones of each as rows, so that they can be renamed.

import { declarationControl, newDeclarations } from "./declarations.js";
import { fold, h } from "./dom.js";
import { control, gathered, nodesOf } from "./inputs.js";
import { fileText } from "./move-file.js";
import { passages } from "./passages.js";
import { labelOf } from "./reading.js";
import { entriesOf, isGroup, own } from "./slot.js";

const NO_RULE = { title: "", text: "", code: "", readings: "", settings: [], values: {}, shown: {}, keeps: {}, fields: {} };
const OUR_PARTS = ["enact", "amend", "title", "text", "replace", "with", "settings", "keeps", "code", "readings", "_was", "_settings", "_keeps"];
const CODE = { label: "Code", type: "text", rows: 4, isCode: true, help: "What the tally runs." };
const READINGS = { label: "Readings", type: "text", rows: 2, help: "How to read the gaps in the text." };

const written = (raw) => fileText([typeof raw === "string" ? raw.trim() : raw ?? ""], "");

// A control that shows what the rule has now, and stays out of the change while it still does.
function unlessUnchanged(controlFor, slot, was) {
  const [before, now] = [was, slot.value ?? was].map((value) => controlFor(slot.showing(value)));
  return { node: now.node, raw: written(before.raw) === written(now.raw) ? undefined : now.raw ?? "" };
}

const editable = (field, slot, was) => unlessUnchanged((place) => control({ ...field, isQuiet: true }, place), slot, was);

// Fields that a change names and the game lacks today. It may have them by the time the vote closes.
export function unknownFields(group, known) {
  return entriesOf(group).filter(([name]) => !known.includes(name)).map(([name]) => ({ name, label: labelOf(name) }));
}

// Passages that came from a file, such as a recipe's, are edited as they were written.
function passagePairs(slot) {
  const isList = Array.isArray(slot.value.replace);
  const pairs = [slot.value.replace].flat().map((_, at) => ["replace", "with"].map((part) => {
    const field = { label: labelOf(part), type: "text", rows: 2, required: part === "replace", isQuiet: true };
    return control(field, isList ? slot.at(part).at(at) : slot.at(part));
  }));
  return { node: pairs.flat().map((each) => each.node), passages: pairs.map((pair) => pair.map((each) => each.raw ?? "")) };
}

function wording(slot, rule) {
  const change = slot.value;
  if (change.replace !== undefined) return passagePairs(slot);
  const isNew = rule === NO_RULE;
  // Edits are measured from the text that they began on, so that they do not undo what was adopted since.
  const was = change.text === undefined && !isNew ? rule.text : change._was;
  const hasSettings = rule.settings.length > 0 || change.settings || change._settings?.length > 0;
  const help = hasSettings && "A name in {braces} shows the value of that setting.";
  const field = { label: "Text", type: "text", rows: 4, help, required: !isNew || !isBlankRule(change), isQuiet: true };
  const text = control(field, slot.at("text").showing(change.text ?? rule.text).setBy((value) => slot.set({ ...change, text: value, _was: was })));
  const found = was === undefined || text.raw === undefined ? null : passages(was, text.raw, rule.shown);
  const notes = [
    was !== undefined && was !== rule.text && "The rule has been amended since you began this edit.",
    !isNew && !found && "This goes as the whole text, so it would undo any other amendment of the wording that is adopted first.",
  ];
  return { node: [text.node, notes.map((note) => note && h("p", { class: "notice warning" }, note))], passages: found, text: found ? undefined : text.raw };
}

// The rule's own settings or hand-kept values, given as [name, control] pairs, and then the new ones.
function withNew(slot, part, edits, sort) {
  const names = edits.map(([name]) => name);
  const key = `_${part}`;
  const rows = slot.at(key).showing(slot.value[key] ?? entriesOf(slot.value[part]).filter(([name]) => !names.includes(name)));
  const added = newDeclarations(rows, names, sort);
  const all = new Map([...(gathered(edits) ?? []), ...added.raw]);
  return { old: nodesOf(edits), node: added.node, add: added.add, raw: all.size ? all : undefined };
}

function settingsControl(slot, rule, editor) {
  const known = rule.settings.filter((field) => !isGroup(own(slot.value.settings, field.name)));
  const edits = known.map((field) => {
    const asked = { ...field, required: field.type !== "text" };
    return [field.name, editable(asked, slot.at("settings").at(field.name), rule.values[field.name])];
  });
  return withNew(slot, "settings", edits, editor.setting);
}

function keepsControl(slot, rule, editor) {
  const edits = Object.entries(rule.keeps).map(([name, was]) =>
    [name, unlessUnchanged((place) => declarationControl(name, place, editor.kept), slot.at("keeps").at(name), was)]);
  return withNew(slot, "keeps", edits, editor.kept);
}

// The blank rule that a proposal starts with is no change, until something is put in it.
export function isBlankRule(change) {
  const isBlank = (value) => (isGroup(value) ? Object.values(value).every(isBlank) : !value?.trim());
  return change.enact !== undefined && isBlank(change);
}

// Returns the controls, the parts of the change that they fill, and apart from those its passages.
export function ruleParts(slot, editor, number) {
  const rule = own(editor.rules, number) ?? NO_RULE;
  const isNew = rule === NO_RULE;
  const words = wording(slot, rule);
  const settings = settingsControl(slot, rule, editor);
  const keeps = keepsControl(slot, rule, editor);
  const ruleFields = [...editor.fields.rule, ...unknownFields(slot.value, [...OUR_PARTS, ...editor.fields.rule.map((field) => field.name)])];
  const fields = ruleFields.map((field) => {
    const asked = { ...field, required: field.required && !isNew && field.type !== "text", usual: undefined, blank: isNew ? "As usual" : undefined };
    return [field.name, editable(asked, slot.at(field.name), own(rule.fields, field.name))];
  });
  const folded = [["code", editable(CODE, slot.at("code"), rule.code)], ["readings", editable(READINGS, slot.at("readings"), rule.readings)]];
  const isByHand = number === undefined && !slot.at("code").text.trim();
  const byHand = isByHand && h("p", { key: "by-hand", class: "quiet by-hand" }, "This rule has no code, so the players apply it by hand.");
  const titleField = { label: "The rule's title", type: "text", required: !isNew, maxLength: editor.maxTitle };
  const title = number === undefined ? [] : [["title", editable(titleField, slot.at("title"), rule.title)]];
  return {
    node: [
      nodesOf(title), h("div", { key: "settings", class: "settings" }, settings.old), settings.node, words.node, byHand, nodesOf(fields),
      keeps.old.length > 0 && fold("Values kept by hand", Boolean(slot.value.keeps), keeps.old), keeps.node,
      h("p", { class: "actions" }, settings.add, keeps.add),
      fold("Code and readings", folded.some(([, each]) => each.raw !== undefined), nodesOf(folded)),
    ],
    parts: gathered([...title, ["text", { raw: words.text }], ["settings", settings], ["keeps", keeps], ...fields, ...folded]) ?? new Map(),
    passages: words.passages ?? [],
  };
}
