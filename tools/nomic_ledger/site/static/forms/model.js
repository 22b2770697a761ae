// The form's one state, and the life of the draft that holds it. The controls and the file are both drawn from it.
//
// A draft is {id, form, state, edited, isTouched, isAside, sent}. Its state is {player, fields, body, private,
// sealed, recipe, changesBy, showsAll}, and once its file has been handed over `sent` is {path, time, at, content, isEditedSince,
// isRevising}. `time` names the file, and `at` dates it.

import { fits, stateFor } from "./starting.js";

const isUnfinished = (draft) => draft.isTouched && !draft.isAside && !draft.sent;
const contentOf = ({ fields, body, changesBy, private: secrets }) => JSON.stringify([fields, body, changesBy, secrets]);

// A later one of these takes the place of the earlier, so sending an edited one can only mean a change of mind.
const REPLACING = ["vote", "ballot", "revise"];

export class Model {
  constructor(spec, storage, onChange) {
    this.spec = spec;
    this.storage = storage;
    this.onChange = onChange;
    this.form = `${spec.move} ${spec.slug}`;
    this.undo = null; // {words, id}: what the last step put aside, and the draft that still has it
    this.isResumed = false;
  }

  // Back and reload return to the draft that the page had. Otherwise the address says where to start.
  open(asked, id) {
    this.storage.dropOldest((draft) => !isUnfinished(draft));
    const named = this.storage.load(id) ?? (asked.has("_draft") ? this.storage.takeCarried(asked.get("_draft")) : null);
    const returned = named?.form === this.form ? named : null;
    const unfinished = returned ? null : this.unfinished(asked);
    const draft = returned ?? unfinished ?? this.created(stateFor(this.spec, asked, this.storage.read("handle") ?? ""));
    this.undo = this.draft && this.undoOfLeaving(draft);
    this.isResumed = Boolean(unfinished);
    this.show(draft);
  }

  get isReplacing() {
    return REPLACING.includes(this.spec.move);
  }

  // Whether a sent draft has been edited, and the player has yet to say if that revises it or is another move.
  get isInDoubt() {
    const { sent } = this.draft;
    return Boolean(sent?.isEditedSince && !sent.isRevising && !this.isReplacing);
  }

  // {time, at}: the moments that name the file and that date it. They stay as they were sent while it is one move.
  get times() {
    const { sent, edited } = this.draft;
    const isSame = sent && !sent.isEditedSince;
    return { time: (isSame || !this.isReplacing ? sent?.time : null) ?? edited, at: (isSame ? sent.at : null) ?? edited };
  }

  // Another tab, or a later page in this one, may have changed the draft.
  refresh() {
    this.show(this.storage.load(this.draft.id) ?? this.draft);
  }

  edit(state, loss) {
    this.undo = null;
    if (loss) {
      const copy = { ...this.draft, id: this.storage.tick(), isAside: true };
      this.storage.save(copy);
      this.undo = { words: loss, id: copy.id };
    }
    const { draft } = this;
    const isNewPlayer = state.player !== draft.state.player;
    const isNewContent = contentOf(state) !== contentOf(draft.state);
    if (isNewPlayer) this.storage.write("handle", state.player);
    const isNewSeal = JSON.stringify(state.sealed) !== JSON.stringify(draft.state.sealed);
    const sent = draft.sent && (isNewPlayer || isNewContent || isNewSeal) ? { ...draft.sent, isEditedSince: true } : draft.sent;
    this.keep({ ...draft, state, sent, isTouched: draft.isTouched || isNewContent, isAside: false, edited: this.storage.tick() });
  }

  markSent({ path }) {
    const { sent, state: { player, fields, body, changesBy } } = this.draft;
    const at = sent && !sent.isEditedSince ? this.times.at : Date.now();
    this.storage.write("handle", player);
    this.keep({ ...this.draft, isTouched: true, sent: { path, time: this.times.time, at, content: { player, fields, body, changesBy } } });
  }

  revise() {
    this.keep({ ...this.draft, sent: { ...this.draft.sent, isRevising: true } });
  }

  // What was typed over a sent draft goes into the new one, and the old goes back to what was sent.
  startAnother() {
    const { sent, state } = this.draft;
    if (!sent.isEditedSince) return this.startAgain();
    this.storage.save({ ...this.draft, state: { ...state, ...sent.content }, sent: { ...sent, isEditedSince: false, isRevising: false } });
    return this.leaveFor({ ...this.created(state), isTouched: true });
  }

  // The draft's move has been made, in practice.
  finish() {
    this.draft = { ...this.draft, isTouched: false };
    this.startAgain();
  }

  // Turn to a recipe, or to another proposal to revise, as it was left.
  turnTo(asked) {
    this.leaveFor(this.unfinished(asked) ?? this.created(stateFor(this.spec, asked, this.draft.state.player)));
  }

  startAgain() {
    this.storage.save({ ...this.draft, isAside: true });
    this.leaveFor(this.created(stateFor(this.spec, new Map(), this.draft.state.player)));
  }

  bringBack(id) {
    const draft = this.storage.load(id);
    if (!draft) return;
    this.storage.save({ ...this.draft, isAside: true });
    this.leaveFor({ ...draft, isAside: false, edited: this.storage.tick() });
  }

  others() {
    return this.drafts().filter((draft) => draft.isTouched && draft.id !== this.draft.id);
  }

  drafts() {
    return this.storage.drafts().filter((draft) => draft.form === this.form);
  }

  // Only the latest counts, so that an older draft does not surface after a move was sent.
  unfinished(asked) {
    const latest = this.drafts().find((draft) => fits(this.spec, draft.state, asked));
    return latest && isUnfinished(latest) ? latest : null;
  }

  created(state) {
    const id = this.storage.tick();
    return { id, form: this.form, state, edited: id, isTouched: false, isAside: false, sent: null };
  }

  undoOfLeaving(next) {
    const isLost = this.draft.isTouched && !this.draft.sent && next.id !== this.draft.id;
    return isLost ? { words: "What was in the form is put aside.", id: this.draft.id } : null;
  }

  leaveFor(draft) {
    this.undo = this.undoOfLeaving(draft);
    this.isResumed = false;
    this.keep(draft);
  }

  keep(draft) {
    this.storage.save(draft);
    this.show(draft);
  }

  show(draft) {
    this.draft = draft;
    this.onChange();
  }
}
