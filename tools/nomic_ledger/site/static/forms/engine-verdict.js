// The panel in a form that says what the engine makes of the file, as it is typed.

import { SITE } from "./addresses.js";
import { button, draw, h } from "./dom.js";
import { account } from "./engine-blocks.js";
import { Engine, FROM_DISK, SIZE, apology, isServed } from "./engine.js";
import { Storage } from "./storage.js";

const TYPING_PAUSE = 150; // milliseconds
const REVIEW_PAUSE = 700;

const isTrouble = (block) => ["warning", "problem"].includes(block.kind);

class VerdictPanel {
  constructor(form) {
    this.form = form;
    this.panel = Object.assign(document.createElement("section"), { className: "card verdict" });
    this.panel.setAttribute("aria-label", "Verdict");
    form.querySelector(".inputs").after(this.panel);
    // A review takes seconds, so it has an engine of its own, and never holds up a verdict.
    [this.judge, this.reviewer] = [new Engine(), new Engine()];
    form.addEventListener("movefile", (event) => this.take(event.detail));
    this.show();
  }

  take({ file, draft, problem }) {
    this.draft = draft;
    if (file.text === this.file?.text && problem === this.problem) return;
    this.problem = problem;
    if (problem) this.answer = null;
    this.file = file;
    if (!this.tally) return;
    this.after(TYPING_PAUSE, this.askVerdict);
    this.show();
  }

  after(pause, work) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.attempt(work), pause);
  }

  async attempt(work) {
    try {
      await work.call(this, this.file);
    } catch (error) {
      this.failure = apology(error);
    }
    this.show();
  }

  async load() {
    this.isAsked = true;
    this.show();
    this.panel.tabIndex = 0; // it may come to scroll
    this.panel.parentElement.classList.add("judged");
    this.tally = await this.judge.ask("tally");
    await this.askVerdict(this.file);
  }

  async askVerdict(file) {
    if (this.problem) return;
    const answer = await this.judge.askIfStill(() => file === this.file, "verdict", { file });
    if (file !== this.file) return;
    [this.answer, this.judged, this.failure] = [answer, file, ""];
    if (answer.can_review) this.after(REVIEW_PAUSE, this.askReview);
  }

  async askReview(file) {
    const warnings = await this.reviewer.askIfStill(() => file === this.file, "review", { file });
    if (file === this.file) Object.assign(this.answer, { warnings, can_review: false });
  }

  status() {
    const { answer } = this;
    if (this.failure) return this.failure;
    if (!this.tally) return "Loading the engine…";
    if (this.problem) return [h("span", { class: "badge" }, "Not judged"), ` ${this.problem}`];
    if (this.judged !== this.file) return "Judging…";
    if (!answer.accepted) return h("span", { class: "badge bad" }, "Void");
    if (!answer.applies) return [h("span", { class: "badge bad" }, "Its changes would not apply"), " The proposal itself would be accepted."];
    const hasWarnings = [...answer.blocks, ...answer.warnings].some(isTrouble);
    const isPlain = !hasWarnings && !answer.is_by_hand;
    return [
      h("span", { class: isPlain ? "badge good" : "badge warning" }, hasWarnings ? "Accepted, with a warning" : "Accepted"),
      answer.is_by_hand && " Its new rule has no code, so the players must apply it by hand.",
      answer.can_review && " Now playing with its changes, to look for faults…",
    ];
  }

  // The verdict in a line, which the form keeps in sight where the panel is not.
  headline() {
    const trouble = this.judged === this.file && this.answer && [...this.answer.blocks, ...this.answer.warnings].find(isTrouble);
    const reveal = () => this.panel.scrollIntoView({ block: "start" });
    return button([this.status(), trouble && ` ${trouble.text}`], reveal, { key: "headline", class: "headline" });
  }

  // The draft goes to the practice table through the tab's own storage, and never into an address.
  handToPractice() {
    new Storage(SITE).write("practised", { file: this.file, draft: this.draft }, "sessionStorage");
  }

  details() {
    const { answer } = this;
    const isOld = answer.next_deadline && new Date(answer.next_deadline) <= new Date();
    const words = this.file.path.endsWith("/proposal.md") ? "Practise with it adopted" : "Practise from here";
    return [
      account([...answer.warnings, ...answer.blocks]),
      h("p", { class: "quiet" }, `Judged against ${this.tally}. `, isOld && "A deadline has passed since then. ", "A move is judged again when it is recorded."),
      answer.accepted && answer.applies && h("p", {}, h("a", { class: "button small", href: `${SITE}practice/?draft`, onclick: () => this.handToPractice() }, words)),
    ];
  }

  show() {
    const invitation = isServed()
      ? [button("Check this move as I type", () => this.attempt(this.load)), ` This downloads the game's engine, about ${SIZE}, and keeps it on this device.`]
      : FROM_DISK;
    draw(this.panel,
      h("p", { key: "status", role: "status", "data-part": "verdict" }, this.isAsked ? this.status() : invitation),
      this.answer && this.details());
    if (this.isAsked) this.form.dispatchEvent(new CustomEvent("verdict", { detail: this.headline() }));
  }
}

const form = document.querySelector("form.move");
if (form) new VerdictPanel(form);
