// The editor of a list of changes, so that nobody has to write one in YAML. `editor` is `Editor` in spec.py.

import { problemNote } from "./controls.js";
import { button, fold, h } from "./dom.js";
import { control, gathered, nodesOf } from "./inputs.js";
import { isBlankRule, ruleParts, unknownFields } from "./rule-change.js";
import { own } from "./slot.js";

const isGrouped = (field) => ["list", "table"].includes(field.type);
const isNumber = (field) => ["whole", "number"].includes(field.type);
const picker = (label, options, slot) => control({ label, options, type: "text", required: true }, slot);

// Each kind of change gives {node, raws}, where `raws` are its items in the file. None means that it changes nothing.

function enact(slot, editor) {
  const title = control({ label: "The rule's title", type: "text", usual: "The same as the proposal's", required: !editor.title, isQuiet: true,
    maxLength: editor.maxTitle }, slot.at("enact"));
  const { node, parts } = ruleParts(slot, editor);
  const raw = new Map([["enact", title.raw ?? editor.title ?? ""], ...parts]);
  return { node: [title.node, node], raws: isBlankRule(slot.value) ? [] : [raw], mayBeEmpty: true };
}

function amend(slot, editor) {
  const isEdited = Object.keys(slot.value).length > 1;
  const turn = (number) => slot.set({ amend: number }, isEdited && `Your edits to Rule ${own(editor.rules, slot.value.amend)?.name ?? slot.value.amend} are put aside.`);
  const rule = picker("Rule", editor.ruleOptions, slot.at("amend").setBy(turn));
  if (!rule.raw) return { node: rule.node, raws: [], mayBeEmpty: true };
  const { node, parts, passages } = ruleParts(slot, editor, rule.raw);
  const side = (at) => (passages.length > 1 ? passages.map((pair) => pair[at]) : passages[0][at]);
  const raw = new Map([["amend", rule.raw], ...(passages.length ? [["replace", side(0)], ["with", side(1)]] : []), ...parts]);
  return { node: [rule.node, node], raws: raw.size > 1 ? [raw] : [] };
}

function repeal(slot, editor) {
  const rule = picker("Rule", editor.ruleOptions, slot.at("repeal"));
  const options = [["true", "Retire them, so that they leave the pages"], ["false", "Keep them"]];
  const field = { label: "The values that it keeps", type: "flag", options, usual: "keep them", isQuiet: true };
  const retire = control(field, slot.at("retire"));
  const raw = gathered([["repeal", rule], ["retire", retire]]);
  return { node: [rule.node, retire.node], raws: raw ? [raw] : [], mayBeEmpty: true };
}

function retirement(slot, editor) {
  const field = { label: "Values", help: "No rule keeps these any more. Their history stays.", type: "list", options: editor.retirable, required: true };
  const { node, raw } = control(field, slot.at("retire"));
  return { node, raws: raw ? [new Map([["retire", raw]])] : [], mayBeEmpty: true };
}

function setters(slot, known, problemOf = () => null) {
  return [...known, ...unknownFields(slot.value, known.map((field) => field.name))].map((field) => {
    const help = isGrouped(field) && (field.isByHand ? "The entries that you do not name stay as they are." : "This takes the place of all that it holds.");
    const asked = { ...field, label: `Set ${field.label.toLowerCase()}`, help, usual: undefined, blank: "As it is", problem: problemOf(field) };
    return [field.name, { ...control({ ...asked, required: false, isQuiet: true }, slot.at(field.name)), field }];
  });
}

function adders(slot, known) {
  const hasAmounts = (field) => field.type === "table" && (!field.item || isNumber(field.item));
  const fields = known.filter((field) => isNumber(field) || hasAmounts(field));
  return [...fields, ...unknownFields(slot.value, fields.map((field) => field.name))].map((field) => {
    const item = { type: field.item?.type ?? "number", takesDice: field.takesDice };
    const asked = { label: `Add to ${field.label.toLowerCase()}`, type: field.type, takesDice: field.takesDice, item, isQuiet: true };
    return [field.name, { ...control(asked, slot.at(field.name)), field }];
  });
}

// What most changes need comes first, and the rest is folded away.
function arranged(pairs, isCommon) {
  const [common, rare] = [pairs.filter(isCommon), pairs.filter((pair) => !isCommon(pair))];
  return [h("div", { class: "settings" }, nodesOf(common)), rare.length > 0 && fold("More values", Boolean(gathered(rare)) || !common.length, nodesOf(rare))];
}

// Controls that set or add to some fields, and the two tables that they fill.
function valueControls(setSlot, addSlot, fields) {
  const adding = addSlot ? adders(addSlot, fields) : [];
  const setting = setters(setSlot, fields, (field) => gathered(adding)?.has(field.name) && "Set it or add to it, but not both.");
  const isAdded = ([name]) => adding.some(([other]) => other === name);
  const isCommon = (pair) => (!isGrouped(pair[1].field) || pair[1].field.isByHand) && (adding.includes(pair) || !isAdded(pair));
  return { node: arranged([...adding, ...setting], isCommon), add: { raw: gathered(adding) }, set: { raw: gathered(setting) } };
}

// An act's `add` and `set`, which are drawn together.
export function ownValues(fields, editor) {
  const { node, add, set } = valueControls(fields.at("set"), fields.at("add"), editor.fields.player);
  const group = h("fieldset", { key: "own", class: "field edit" },
    h("legend", {}, "Your own values"), h("small", {}, "Add -3 to take 3 away. You may add dice, such as 2d6."), node);
  return { add: { ...add, node: editor.fields.player.length > 0 && group }, set };
}

function player(slot, editor) {
  const who = picker("Player", editor.playerOptions, slot.at("player"));
  const { node, add, set } = valueControls(slot.at("set"), slot.at("add"), editor.fields.player);
  return { node: [who.node, node], raws: add.raw || set.raw ? [gathered([["player", who], ["add", add], ["set", set]])] : [] };
}

function game(slot, editor) {
  const { node, add, set } = valueControls(slot.at("game"), slot.at("add"), editor.fields.game);
  return { node, raws: add.raw || set.raw ? [gathered([["game", { raw: set.raw ?? "" }], ["add", add]])] : [] };
}

function proposal(slot, editor) {
  const which = picker("Proposal", editor.proposalOptions, slot.at("proposal"));
  const { node, set } = valueControls(slot.at("set"), null, editor.fields.proposal);
  return { node: [which.node, node], raws: set.raw ? [gathered([["proposal", which], ["set", set]])] : [] };
}

function win(slot, editor) {
  const { node, raw } = picker("Winner", editor.playerOptions, slot.at("win"));
  return { node, raws: raw ? [new Map([["win", raw]])] : [], mayBeEmpty: true };
}

function endRound(slot, editor) {
  const { node, raw } = control({ label: "The round's title", type: "text", required: true, maxLength: editor.maxTitle }, slot.at("end_round"));
  return { node, raws: raw ? [new Map([["end_round", raw]])] : [], mayBeEmpty: true };
}

function run(slot) {
  const { node, raw } = control({ label: "Code", type: "text", rows: 4, isCode: true, required: true }, slot.at("run"));
  return { node, raws: raw ? [new Map([["run", raw]])] : [], mayBeEmpty: true };
}

const VERBS = {
  enact: ["Enact a rule", enact],
  amend: ["Amend a rule", amend],
  repeal: ["Repeal a rule", repeal],
  player: ["Change a player", player],
  game: ["Change a record", game],
  retire: ["Retire old values", retirement],
  win: ["Name a winner", win],
  end_round: ["End the round", endRound],
  proposal: ["Change a proposal", proposal],
  run: ["Run code once", run],
};

function card(changes, at, editor) {
  const slot = changes.at(at);
  const verb = Object.keys(slot.value).find((key) => own(VERBS, key));
  const [title, controls] = VERBS[verb];
  const { node, raws, mayBeEmpty } = controls(slot, editor);
  const remove = () => changes.set(changes.value.toSpliced(at, 1), !isBlankRule(slot.value) && `Change ${at + 1} is removed.`);
  const problem = !raws.length && !mayBeEmpty && `Change ${at + 1} leaves everything as it is. Edit it, or remove it.`;
  const header = h("header", {}, h("b", {}, title), button("Remove", remove, { "aria-label": `Remove change ${at + 1}` }));
  return { raws, node: h("div", { key: `${at} ${verb}`, class: "card edit" }, header, node, problemNote(problem)) };
}

export function changesControl(field, slot, editor) {
  const changes = slot.showing(slot.value ?? []);
  const cards = changes.value.map((_, at) => card(changes, at, editor));
  const raw = cards.flatMap((each) => each.raws);
  // Someone who asks for another kind of change did not want the blank rule that the form starts with.
  const add = (verb) => (event) => {
    const holder = event.target.closest("fieldset");
    changes.set([...changes.value.filter((change) => !isBlankRule(change)), { [verb]: "" }]);
    [...holder.querySelectorAll(".edit")].at(-1).querySelector("[name]")?.focus();
  };
  const node = editor.verbs.length > 0 && h("fieldset", { key: slot.name, class: "field" },
    h("legend", { class: field.isLegendUnseen && "unseen" }, field.label),
    cards.map((each) => each.node),
    h("p", { class: "actions" }, editor.verbs.map((verb) => button(`+ ${VERBS[verb][0]}`, add(verb)))),
    problemNote(field.required && !raw.length && "Add at least one change."));
  return { node, raw: raw.length ? raw : undefined };
}
