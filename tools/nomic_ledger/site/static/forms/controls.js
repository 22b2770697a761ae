// A control for each type of single value.
//
// Every control is a function of a field (`FormField` in spec.py) and a slot. It returns {node, raw}: what the screen
// shows, and what the file says, which is undefined for a blank. One step makes both, so they cannot differ.

import { h } from "./dom.js";
import { hiddenProblem, nameOf, numberProblem } from "./reading.js";

const MAX_ROWS = 16;
export const PHONE_LINE = 40; // about as many characters as a one-line control shows on a phone

export const idOf = (name) => `control-${encodeURIComponent(name.toWellFormed())}`;

// A form is ready to send when it shows no problem.
export const problemNote = (words, id) => words && h("small", { key: "problem", class: "problem", id }, words);

export const showsProblem = (...nodes) => nodes.flat(Infinity).some((node) => node?.tag && (node.properties.key === "problem" || showsProblem(node.children)));

export const heading = (field) => [field.label, field.isSealed && [" ", h("i", {}, "sealed")], !field.required && !field.isQuiet && [" ", h("i", {}, "optional")]];

// The label, help and problem around a control. The page holds the same for text that is typed before this runs.
function framed(field, slot, tag, properties, problem, ...children) {
  const id = idOf(slot.name);
  const help = [field.help, field.private && "The game does not show this, but your move's file is public."].filter(Boolean).join(" ");
  return h("div", { key: slot.name, class: "field" },
    h("label", { for: id, class: field.isInRow && "unseen" }, heading(field)),
    help && h("small", { id: `${id}-help` }, help),
    h(tag, {
      id,
      name: slot.name,
      autocomplete: "off",
      required: field.required,
      "aria-describedby": [help && `${id}-help`, problem && `${id}-problem`].filter(Boolean).join(" ") || undefined,
      oninput: (event) => slot.set(event.target.value),
      ...properties,
    }, children),
    problemNote(problem, `${id}-problem`));
}

export function textControl(field, slot) {
  const typed = slot.text.trim();
  const isNumber = ["whole", "number"].includes(field.type);
  const isLong = field.maxLength && typed.length > field.maxLength;
  const problem = typed
    ? (!field.isBody && hiddenProblem(slot.text)) || (isNumber && numberProblem(typed, field))
      || (isLong && `This has ${typed.length} characters, and the limit is ${field.maxLength}.`) || field.problem
    : field.required && "Fill this in.";
  const isExact = field.isExact || field.isCode;
  const properties = {
    value: slot.text,
    placeholder: field.usual,
    // For browsers that do not fit a box to its text.
    rows: field.rows > 1 ? Math.min(Math.max(field.rows, Math.ceil(slot.text.length / 50)), MAX_ROWS) : field.rows,
    class: field.isCode && "source",
    inputmode: field.type === "whole" && !field.takesDice && !field.isRecorded && field.min && !field.min.startsWith("-") && "numeric",
    autocapitalize: isExact && "off",
    spellcheck: isExact && "false",
  };
  // A one-line control would show a line break as nothing.
  const tag = field.rows || slot.text.includes("\n") ? "textarea" : "input";
  return { node: framed(field, slot, tag, properties, problem), raw: typed ? (field.rows > 1 ? slot.text : typed) : undefined };
}

// The option that some text means, as the engine would read it.
export function optionFor(options, text) {
  const name = nameOf(text);
  const flag = { yes: "true", no: "false" };
  return options.find(([value]) => value === text)
    ?? options.find(([value]) => nameOf(value) === name)
    ?? options.find(([value]) => Object.hasOwn(flag, name) && value === flag[name]);
}

export function menuControl(field, slot) {
  const chosen = slot.text && (optionFor(field.options, slot.text)?.[0] ?? slot.text);
  // An address or an old draft may name what the menu lacks. It is shown, and never dropped in silence.
  const isUnlisted = chosen && !field.options.some(([value]) => value === chosen);
  const isClosed = field.isNarrowed || ["choice", "flag"].includes(field.type);
  const blank = field.blank ?? (field.required ? "Choose…" : field.usual ? `As usual: ${field.usual}` : "Leave it out");
  const options = [
    ["", field.options.length ? blank : "None is possible now"],
    ...(isUnlisted ? [[chosen, `${chosen} (not in the list)`]] : []),
    ...field.options,
  ];
  const problem = chosen ? (isUnlisted && isClosed && "This is not possible now. Choose another.") || field.problem : field.required && "Choose one.";
  const nodes = options.map(([value, words]) => h("option", { value }, words));
  const label = options.find(([value]) => value === chosen)?.[1] ?? "";
  const inFull = chosen && !field.isInRow && label.length > PHONE_LINE && h("p", { key: `${slot.name} in full`, class: "quiet in-full" }, label);
  const menu = framed(field, slot, "select", { value: chosen }, problem, nodes);
  return { node: inFull ? [menu, inFull] : menu, raw: chosen || undefined };
}

const MOMENT = /^\d{4,}-\d\d-\d\dT\d\d:\d\d/;

// The state holds a time in the reader's zone as it was picked, a UTC time as a file gave it, or a word.
function localTime(text) {
  const moment = new Date(text);
  if (!text.endsWith("Z") || Number.isNaN(moment.getTime())) return text;
  return new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 19).replace(/:00$/, "");
}

export function timeControl(field, slot) {
  const isMoment = MOMENT.test(slot.text);
  const moment = new Date(slot.text);
  const isFit = isMoment && moment.getUTCFullYear() >= 1970 && moment.getUTCFullYear() <= 9999;
  const problem = isMoment ? !isFit && "Give a year from 1970 to 9999." : !slot.text && field.required && "Pick a time.";
  const help = `${field.help ?? ""} In your own time zone.`.trim();
  const picker = framed({ ...field, help }, slot, "input", { type: "datetime-local", value: isMoment ? localTime(slot.text) : "" }, problem);
  const wordField = { type: "choice", label: "Or, in place of a time", options: field.words ?? [], blank: "Use the time above, if any", isQuiet: true };
  const word = menuControl(wordField, slot.at("word").showing(isMoment ? "" : slot.text).setBy(slot.set));
  return {
    node: [picker, (wordField.options.length > 0 || word.raw) && word.node],
    raw: isFit ? `${moment.toISOString().slice(0, 19)}Z` : word.raw,
  };
}
