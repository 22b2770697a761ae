// What the form says about its draft: that it was resumed, sent or put aside, and which others can be brought back.

import { problemNote } from "./controls.js";
import { button, fold, h, link } from "./dom.js";
import { isGroup } from "./slot.js";

const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function resumedNote(model) {
  return model.isResumed && !model.draft.sent && h("p", { key: "resumed", class: "notice" },
    "This is the draft that you left unsent. ", link("Start again", () => model.startAgain()));
}

// It floats, so that it is seen wherever the edit was made, and moves nothing under the player's finger.
export function undoNote(model) {
  const { undo } = model;
  return h("div", { key: "undo", class: "undo", role: "status" }, undo && h("p", {}, `${undo.words} `, link("Undo", () => model.bringBack(undo.id))));
}

function sentWords(model) {
  const { sent } = model.draft;
  const isProposal = model.spec.move === "propose";
  if (model.isInDoubt) return `You have sent ${isProposal ? `“${sent.content?.fields.title ?? "this"}”` : "this move"} already. Is this a revision of it, or another?`;
  if (!sent.isEditedSince && !sent.isRevising) return "You have sent or copied this. Sending it again the same way makes no second move.";
  if (model.isReplacing || isProposal) return "Once you send this, it takes the place of what you sent before.";
  return "Revise only a move that was refused, or never arrived. One that has counted stands.";
}

export function sentNote(model) {
  const { sent } = model.draft;
  if (!sent) return null;
  const isChosen = sent.isRevising || (sent.isEditedSince && model.isReplacing);
  return h("div", { key: "sent", class: model.isInDoubt ? "notice warning sent" : "notice sent" },
    h("p", {}, sentWords(model)),
    h("p", { class: "actions" }, !isChosen && button("Revise that", () => model.revise()), button("Start another", () => model.startAnother())),
    problemNote(model.isInDoubt && "Press “Revise that” or “Start another” first."));
}

function summaryOf({ fields, body }) {
  const texts = (value) => (isGroup(value) ? Object.values(value).flatMap(texts) : [value]);
  const words = [fields.title, ...texts({ ...fields, title: "" }), body].filter(Boolean).join(", ");
  return words.length > 80 ? `${words.slice(0, 79)}…` : words || "Nothing filled in";
}

export function draftList(model) {
  const others = model.others();
  const item = (draft) => h("li", {},
    `${summaryOf(draft.state)} `, h("small", {}, `${draft.sent ? "Sent" : "Not sent"}, ${when(draft.edited)}.`), " ",
    link("Bring back", () => model.bringBack(draft.id)));
  const isKept = !model.storage.unsaved.size;
  return h("div", { key: "drafts", class: "drafts" },
    h("p", { class: isKept ? "quiet" : "notice warning" },
      isKept ? "Your draft is kept on this device. " : "This browser is not keeping your draft, so it goes when you leave the page. ",
      !(model.isResumed && !model.draft.sent) && link("Start again", () => model.startAgain())),
    others.length > 0 && fold("Earlier drafts", false, h("ul", {}, others.map(item))));
}
