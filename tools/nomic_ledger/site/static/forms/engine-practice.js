// The practice table: the real engine and the real forms on a copy of the game, with a record of what was tried.
//
// The tab keeps a session, {tally, drawSeed, move, done}. Coming back to the page plays its actions again.

import { SITE, addressOf } from "./addresses.js";
import { button, draw, h } from "./dom.js";
import { account } from "./engine-blocks.js";
import { clockControls, movePicker, proposalCards, standings } from "./engine-controls.js";
import { Engine, FROM_DISK, SIZE, apology, isServed } from "./engine.js";
import { MoveForm } from "./form.js";
import { handleOf } from "./reading.js";
import { Storage } from "./storage.js";

const real = new Storage(SITE);
const kept = new Storage(`${SITE}practice/`, "sessionStorage");

class PracticeForm extends MoveForm {
  constructor(spec, page) {
    const element = Object.assign(document.createElement("form"), { className: "move", autocomplete: "off", noValidate: true });
    draw(element, h("div", { class: "inputs" }), h("div", { class: "file" }));
    super(element, spec, kept);
    this.page = page;
    this.model.open(new Map());
  }

  ending() {
    const make = () => this.check() && this.page.makeMove(this);
    return [
      h("p", { class: "actions" }, button("Make the move", make, { class: "button primary", disabled: this.page.waiting > 0 })),
      h("p", { "data-part": "status", role: "status" }, this.status),
    ];
  }
}

class PracticePage {
  constructor(place) {
    Object.assign(this, { place, results: [], status: "", waiting: 0, turn: Promise.resolve() });
  }

  open() {
    const asked = new URLSearchParams(location.search);
    const handed = asked.has("draft") && real.read("practised", "sessionStorage");
    if (handed) this.opening = { action: { do: "draft", file: handed.file }, draft: handed.draft };
    else if (asked.has("adopt")) this.opening = { action: { do: "adopt", proposal: asked.get("adopt") } };
    const session = !this.opening && kept.read("session");
    if (session && isServed()) this.start(session);
    this.show();
  }

  get handle() {
    return this.form?.model.draft.state.player ?? "";
  }

  // One thing at a time, so that Undo always means the last thing that is shown.
  inTurn(status, work) {
    this.waiting += 1;
    this.turn = this.turn.then(async () => {
      this.say(status);
      const said = await work().then((words) => this.refresh().then(() => words ?? "")).catch(apology);
      this.waiting -= 1;
      this.say(said);
    });
  }

  start(earlier) {
    const drawSeed = earlier?.drawSeed ?? 1 + Math.floor(Math.random() * 2 ** 30);
    this.engine = new Engine(drawSeed);
    history.replaceState(null, "", location.pathname);
    this.inTurn("Loading the engine…", async () => {
      const tally = await this.engine.ask("tally");
      this.session = { tally, drawSeed, move: earlier?.move ?? "propose", done: [] };
      if (earlier?.tally === tally) {
        for (const step of earlier.done) await this.perform(step);
        return undefined;
      }
      if (this.opening) await this.perform(this.opening);
      await this.choosePlayer();
      return earlier && "The real game has moved on, so practice starts again from there.";
    });
  }

  // Start as the reader if they play, and otherwise as whoever the game is waiting for.
  async choosePlayer() {
    const { handles, to_move: toMove } = await this.engine.ask("table");
    const likely = [this.opening?.action.file?.handle, handleOf(real.read("handle") ?? ""), toMove[0], handles[0]];
    kept.write("handle", likely.find((handle) => handles.includes(handle)) ?? "");
    if (!handles.length) this.session.move = "join";
  }

  async refresh() {
    const { session } = this;
    kept.write("session", session);
    const view = await this.engine.ask("table");
    if (!view.moves.some(([move]) => move === session.move)) [[session.move]] = view.moves;
    const spec = { ...(await this.engine.ask("form", { move: session.move })), slug: "" };
    if (this.form?.model.spec.move === spec.move) this.form.model.spec = spec;
    else this.form = new PracticeForm(spec, this);
    this.view = view;
  }

  // `step` is {action}, and for a move also the draft that it was made from.
  async perform(step) {
    const result = await this.engine.ask("act", { action: step.action });
    this.session.done.push(step);
    this.results.push(result);
    const { blocks } = result;
    return [blocks[0].text, blocks.find((block) => block.kind === "problem")?.text].filter(Boolean).join(": ");
  }

  act(action) {
    this.inTurn("Working…", () => this.perform({ action }));
  }

  makeMove({ judged, model }) {
    const { draft } = model;
    this.inTurn("Working…", async () => {
      const said = await this.perform({ action: { do: "move", file: judged }, draft });
      if (this.results.at(-1).accepted) model.finish();
      return said;
    });
  }

  undo(count) {
    this.inTurn("Working…", async () => {
      for (let left = count; left > 0 && this.results.pop(); left--) {
        this.session.done.pop();
        await this.engine.ask("undo");
      }
      return "Undone.";
    });
  }

  say(status) {
    this.status = status;
    this.show();
  }

  record() {
    const cards = this.results.map(({ blocks, has_real_form: hasRealForm }, at) => {
      const { draft } = this.session.done[at];
      const carry = () => real.carry(draft);
      const properties = hasRealForm && { href: addressOf(draft), onclick: carry, onauxclick: carry, oncontextmenu: carry };
      return h("div", { class: "card", key: at }, account(blocks), properties && h("p", {}, h("a", properties, "Take this to the real form")));
    });
    return [
      h("p", { class: "actions" },
        button("Undo", () => this.undo(1), { disabled: !cards.length }),
        button("Start again", () => this.undo(Infinity), { disabled: !cards.length })),
      cards.reverse(),
      h("p", { class: "quiet" }, `Practice began from ${this.session.tally}.`),
    ];
  }

  panes() {
    const part = (title, ...children) => h("section", { key: title, "aria-label": title }, h("h2", {}, title), children);
    const choose = (move) => {
      this.session.move = move;
      this.inTurn("", async () => {});
    };
    const picker = movePicker({ view: this.view, move: this.session.move }, choose);
    return h("div", { class: "panes" },
      h("div", {},
        part("Make a move", picker, h("div", { key: "form", holds: this.form.element })),
        part("Proposals", proposalCards(this)),
        part("The clock", clockControls(this))),
      h("div", {}, part("What has happened", this.record()), part("Players and records", standings(this))));
  }

  show() {
    const invitation = [button("Start practising", () => this.start(), { class: "button primary" }), ` This downloads the game's engine, about ${SIZE}, and keeps it on this device.`];
    draw(this.place,
      !this.engine && h("p", {}, isServed() ? invitation : FROM_DISK),
      h("p", { key: "status", role: "status", class: "practice-status" }, this.status && `Practice: ${this.status}`),
      this.view && this.panes());
    this.form?.show();
  }
}

new PracticePage(document.querySelector(".practice")).open();
