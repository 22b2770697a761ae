// A form tied to its model: every event changes the model, and every change draws the form anew.

import { draw, h } from "./dom.js";
import { resumedNote, sentNote, undoNote } from "./draft-notes.js";
import { Model } from "./model.js";
import { Sealer } from "./sealing.js";
import { sheet } from "./sheet.js";

// The real forms and the practice table each add `ending()`, which draws the way out of the form.
export class MoveForm {
  constructor(element, spec, storage) {
    this.element = element;
    this.status = "";
    this.headline = null; // the live verdict, in a line
    this.sealer = new Sealer(spec);
    this.model = new Model(spec, storage, () => this.show());
    element.addEventListener("submit", (event) => event.preventDefault());
  }

  show() {
    const { model } = this;
    const { nodes, file } = sheet(model.spec, model, this.sealer);
    if (file.text !== this.file?.text) this.status = "";
    this.file = file;
    const inSight = h("div", { key: "in-sight", class: "in-sight" }, sentNote(model), this.headline);
    draw(this.element.querySelector(".inputs"), inSight, resumedNote(model), nodes, undoNote(model));
    draw(this.element.querySelector(".file"), this.ending());
  }

  // The move as the engine in the page takes it.
  get judged() {
    return { path: this.file.path, text: this.file.plainText, handle: this.file.fields.get("player") };
  }

  say(words) {
    this.status = words;
    this.show();
  }

  // The first thing that keeps the move from being made, as {place, words}.
  firstProblem() {
    const halfPicked = [...this.element.querySelectorAll("input")].find((input) => input.validity.badInput);
    const place = halfPicked ?? this.element.querySelector(".problem");
    if (!place) return null;
    const label = place.parentElement.querySelector(":scope > :is(label, legend)")?.firstChild.textContent;
    return { place, words: `The form is not ready. ${label ? `${label}: ` : ""}${halfPicked ? "This is only partly filled in." : place.textContent}` };
  }

  // Whether the form has no problem. If it has one, this leads the player to it.
  check() {
    const problem = this.firstProblem();
    this.element.classList.toggle("checked", Boolean(this.element.querySelector(".problem")));
    if (!problem) return true;
    const { place, words } = problem;
    this.say(words);
    for (const fold of this.element.querySelectorAll("details")) fold.open ||= fold.contains(place);
    place.parentElement.querySelector("[name]:enabled, button")?.focus();
    place.scrollIntoView({ block: "center" });
    return false;
  }
}
