// How a proposal says what it changes. `state.changesBy` is one of these:
//
//   list      changes picked in the editor
//   sentence  the same, but a recipe shown as a sentence with controls in its gaps
//   words     no changes in the file, so that the engine reads the body for them
//   none      it says that nothing is to change

import { changesControl } from "./changes.js";
import { PHONE_LINE } from "./controls.js";
import { h, link } from "./dom.js";
import { control } from "./inputs.js";
import { Slot } from "./slot.js";

const PICK = ["list", "Pick the changes"];
const PROPOSING = [PICK, ["words", "Write it in your own words"], ["none", "It changes no rule or value"]];
const WAYS = new Map([["propose", PROPOSING], ["revise", PROPOSING], ["carry-out", [PICK, ["none", "No change is needed"]]]]);

export const IN_OWN_WORDS = {
  label: "Your proposal",
  help: "Say what is to change, as in: Amend Rule 3 by replacing \"7 days\" with \"3 days\". You can argue for it here too.",
  required: true,
  rows: 6,
};

function wayPicker(ways, slot) {
  const choice = ([value, words]) => h("label", {},
    h("input", { type: "radio", name: slot.name, value, autocomplete: "off", checked: value === slot.text, onchange: () => slot.set(value) }),
    h("b", {}, words));
  return h("fieldset", { key: slot.name, class: "field choices ways" }, h("legend", {}, "What it changes"), h("div", {}, ways.map(choice)));
}

// Each blank is a setting of the recipe's first change.
function sentence({ sentence: words, blanks }, changes, way) {
  const gap = (name) => {
    const setting = changes.at(0).at("settings").at(name).at("value");
    const blank = blanks.find((each) => each.name === name);
    const rows = blank.usual?.length > PHONE_LINE ? 1 : undefined; // a box that wraps
    const field = { ...blank, help: "", usual: undefined, rows, isInRow: true, isQuiet: true };
    return control(field, new Slot(setting.value, `blanks.${name}`, setting.set, changes.root)).node;
  };
  const pieces = words.split(/\{(\w+)\}/);
  const isFirstUse = (name, at) => pieces.findIndex((each, place) => place % 2 && each === name) === at;
  const piece = (text, at) => (at % 2 === 0 ? text : isFirstUse(text, at) ? gap(text) : changes.at(0).at("settings").at(text).at("value").text);
  return h("div", { key: "sentence", class: "card" },
    h("div", { class: "sentence" }, pieces.map(piece)),
    h("ul", { class: "quiet" }, blanks.map(({ type, label, help }) => type === "text" && help && h("li", {}, `${label}: ${help}`))),
    h("p", {}, link("Edit the whole rule, or its code", () => way.set("list"))));
}

export function wordedChanges(spec, field, slot, editor) {
  const way = slot.root.at("changesBy");
  const ways = WAYS.get(spec.move);
  const recipe = way.text === "sentence" && spec.sources.find((source) => source.name === slot.root.value.recipe);
  const listed = changesControl({ ...field, isLegendUnseen: Boolean(ways) }, slot, editor);
  if (recipe?.sentence) return { node: sentence(recipe, slot, way), raw: listed.raw };
  if (!ways) return listed;
  const chosen = ["words", "none"].includes(way.text) ? way.text : "list";
  const picker = wayPicker(ways, way.showing(chosen));
  return chosen === "list" ? { node: [picker, listed.node], raw: listed.raw } : { node: picker, raw: chosen === "none" ? "none" : undefined };
}
