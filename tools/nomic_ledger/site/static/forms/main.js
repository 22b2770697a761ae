// The real form on a page: it starts from the page's address, and ends in a file to send.

import { SITE } from "./addresses.js";
import { draftList, sentNote } from "./draft-notes.js";
import { MoveForm } from "./form.js";
import { sealedNames } from "./sealing.js";
import { fileCard } from "./sending.js";
import { Slot } from "./slot.js";
import { Storage } from "./storage.js";

// What is too long or too private for a server comes after "#?".
const isAskedInHash = () => location.hash.startsWith("#?");

class RealForm extends MoveForm {
  start() {
    const { element, model } = this;
    const early = [...element.querySelectorAll(".inputs [name]")].filter((control) => control.value);
    const typed = early.map((control) => [control.name, control.value]);
    this.isSealed = sealedNames(model.spec, model.spec.slug).length > 0;
    this.followAddress();
    if (this.isSealed) this.sealer.load(SITE, () => this.show());
    for (const [name, value] of typed) this.takeTyped(name, value);

    for (const event of ["pageshow", "storage"]) addEventListener(event, () => model.refresh());
    addEventListener("popstate", () => (history.state?.draft || isAskedInHash() ? this.followAddress() : model.refresh()));
    element.addEventListener("verdict", (event) => {
      this.headline = event.detail;
      this.show();
    });
  }

  followAddress() {
    const isInHash = isAskedInHash();
    const asked = new URLSearchParams(isInHash ? location.hash.slice(1) : location.search);
    this.model.open(new Map(asked), history.state?.draft);
    // The draft takes over from the address, so that the same link works again and shows nothing that is to be sealed.
    if (isInHash) this.model.keep(this.model.draft);
    if (isInHash || (this.isSealed && asked.size)) history.replaceState(history.state, "", location.pathname + (isInHash ? "" : location.hash));
    if (isInHash && this.model.spec.slug) this.element.scrollIntoView({ block: "center" });
  }

  // What was typed before the scripts had loaded wins over the draft.
  takeTyped(name, value) {
    const root = new Slot(this.model.draft.state, "", (state, loss) => this.model.edit(state, loss));
    const slot = name.split(".").reduce((parent, key) => parent.at(key), root);
    const isLost = name !== "player" && slot.text && slot.text !== value;
    slot.set(value, isLost && "What you typed has taken the place of part of your draft.");
  }

  show() {
    super.show();
    const { draft } = this.model;
    if (history.state?.draft !== draft.id) history.replaceState({ draft: draft.id }, "");
    const detail = { file: this.judged, draft, problem: this.firstProblem()?.words };
    this.element.dispatchEvent(new CustomEvent("movefile", { detail }));
  }

  ending() {
    return [fileCard(this, sentNote(this.model)), draftList(this.model)];
  }

  selectFile() {
    this.element.querySelector("[data-part=text]").select();
  }

  // Mark the draft as sent, if its file may be handed over.
  release() {
    const isReady = this.check();
    if (isReady) this.model.markSent(this.file);
    return isReady;
  }
}

const element = document.querySelector("form.move");
if (element) {
  // The spec comes as JSON text, since in a script "__proto__" would be no ordinary key.
  const spec = { ...JSON.parse(window.nomicForm), slug: element.dataset.proposal };
  new RealForm(element, spec, new Storage(SITE)).start();
}
