// The control for a field of any type, lists and tables included.

import { heading, idOf, menuControl, optionFor, problemNote, textControl, timeControl } from "./controls.js";
import { button, h } from "./dom.js";
import { entriesOf, isGroup } from "./slot.js";

// The state holds private and sealed values apart, since they are not kept with the draft.
export function slotFor(field, place) {
  const apart = field.isSealed ? "sealed" : field.private && "private";
  return apart ? place.keptIn(place.root.at(apart).at(place.name)) : place;
}

export function control(field, place) {
  const slot = slotFor(field, place);
  // A list or table with no declared type may hold anything, so what it holds decides.
  const type = field.type ?? (Array.isArray(slot.value) ? "list" : isGroup(slot.value) ? "table" : "text");
  if (field.columns) return rowControl(field, slot);
  if (type === "list") return listControl(field, slot);
  if (type === "table") return tableControl(field, slot);
  if (field.options) return menuControl(field, slot);
  return type === "time" ? timeControl(field, slot) : textControl(field, slot);
}

// The filled-in ones of some [key, control] pairs, as a table for the file.
export function gathered(pairs) {
  const filled = pairs.filter(([, each]) => each.raw !== undefined).map(([key, each]) => [key, each.raw]);
  return filled.length ? new Map(filled) : undefined;
}

export const nodesOf = (pairs) => pairs.map(([, each]) => each.node);

// Rows always end in a blank one, so adding a row takes no button.
function withBlank(rows, blank) {
  return JSON.stringify(rows.at(-1)) === JSON.stringify(blank) ? rows : [...rows, blank];
}

function framedRows(field, slot, rows, isEmpty) {
  return h("fieldset", { key: slot.name, class: "field rows" },
    h("legend", {}, heading(field)),
    field.help && h("small", {}, field.help),
    h(field.type === "list" ? "ol" : "ul", {}, rows),
    problemNote(isEmpty && field.required && "Give at least one."));
}

function removal(rows, at, label) {
  const remove = () => rows.set(rows.value.toSpliced(at, 1), `${label} is removed.`);
  return button("✕", remove, { "aria-label": `Remove ${label}`, disabled: at === rows.value.length - 1 });
}

function shift(rows, at, step, label) {
  const id = (place) => idOf(`${rows.name} ${place} ${step}`);
  const [to, items] = [at + step, rows.value];
  const move = () => {
    rows.set(items.with(at, items[to]).with(to, items[at]));
    const again = document.getElementById(id(to));
    (again.disabled ? again.closest("li").querySelector("[name]") : again).focus();
  };
  const disabled = to < 0 || Math.max(at, to) >= items.length - 1;
  return button(step < 0 ? "↑" : "↓", move, { id: id(at), "aria-label": `Move ${label} ${step < 0 ? "up" : "down"}`, disabled });
}

const cell = (item, label) => ({ ...item, label, help: "", required: false, isQuiet: true, isInRow: true, rows: undefined, blank: "Add…" });

// Where a list may repeat a value, its blank row still offers what it holds, but last and marked.
function withTakenLast(item, held, isUnique) {
  if (!item?.options) return item;
  const taken = new Set(held.filter((text) => text && typeof text === "string").map((text) => optionFor(item.options, text)));
  const marked = item.options.filter((option) => taken.has(option)).map(([value, words]) => [value, `${words} (already in the list)`]);
  return { ...item, options: [...item.options.filter((option) => !taken.has(option)), ...(isUnique ? [] : marked)] };
}

function listControl(field, slot) {
  const rows = slot.showing(withBlank(Array.isArray(slot.value) ? slot.value : [], ""));
  const item = field.options ? { ...field.item, options: field.options, isNarrowed: field.isNarrowed } : field.item;
  const itemAt = (at) => (at === rows.value.length - 1 ? withTakenLast(item, rows.value, field.unique) : item);
  const problemAt = (at) => field.unique && rows.value.indexOf(rows.value[at]) < at && `${rows.value[at]} is in the list twice.`;
  const items = rows.value.map((_, at) => control({ ...cell(itemAt(at), `${field.label} ${at + 1}`), problem: problemAt(at) }, rows.at(at)));
  const nodes = items.map((each, at) => {
    const label = `${field.label} ${at + 1}`;
    return h("li", {}, h("div", { class: "row" }, each.node, shift(rows, at, -1, label), shift(rows, at, 1, label), removal(rows, at, label)));
  });
  const raw = items.map((each) => each.raw).filter((each) => each !== undefined);
  return { node: framedRows({ ...field, type: "list" }, slot, nodes, !raw.length), raw: raw.length ? raw : undefined };
}

// One row of a table that has columns. A cell that is left blank stays as it is.
function rowControl(field, slot) {
  const cells = field.columns.map((column) => [column.name, control({ ...column, required: false, usual: undefined, isQuiet: true }, slot.at(column.name))]);
  const raw = gathered(cells);
  return { node: h("div", { key: slot.name, class: "field cells" }, nodesOf(cells), problemNote(field.required && !raw && "Fill in a column.")), raw };
}

// The state holds a table as a file gave it until it is edited, and then as rows of [name, value].
const rowsOf = (value) => (Array.isArray(value) ? value.filter((row) => Array.isArray(row) && row.length === 2) : entriesOf(value));

const isFilled = (value) => (isGroup(value) ? Object.values(value).some(isFilled) : Boolean(value));

function tableControl(field, slot) {
  const rows = slot.showing(withBlank(rowsOf(slot.value), ["", ""]));
  const table = new Map();
  const nodes = rows.value.map(([typed, held], at) => {
    const label = `${field.label} ${at + 1}`;
    const naming = { type: "text", options: field.options, isNarrowed: field.isNarrowed, usual: "Name" };
    const problem = table.has(String(typed).trim()) && "This name is given twice.";
    const name = control({ ...cell(naming, `${label}: name`), required: isFilled(held), problem }, rows.at(at).at(0));
    const value = control({ ...cell(field.item, `${label}: value`), usual: field.item?.options ? undefined : "Value", required: Boolean(name.raw) }, rows.at(at).at(1));
    if (name.raw !== undefined && value.raw !== undefined) table.set(name.raw, value.raw);
    return h("li", {}, h("div", { class: "row" }, name.node, value.node, removal(rows, at, label)));
  });
  return { node: framedRows({ ...field, type: "table" }, slot, nodes, !table.size), raw: table.size ? table : undefined };
}
