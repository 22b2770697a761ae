// The page's side of the engine. Nothing is downloaded until the first request.

import { SITE } from "./addresses.js";

const offer = { ...window.nomicEngine, site: SITE };

export const SIZE = `${Math.round(offer.bytes / 1e6)} MB`;
export const FROM_DISK = "The engine cannot run in a page that was opened from a disk. Run nomic serve, and open the site there.";
export const isServed = () => location.protocol !== "file:";

export function apology(error) {
  const reason = error.message.trim().split("\n").pop();
  return `The engine could not run here. Reload the page to try again. (${reason})`;
}

export class Engine {
  // The same seed gives the same made-up draws.
  constructor(drawSeed = 1) {
    this.offer = { ...offer, drawSeed };
    this.waiting = new Map();
    this.sent = 0;
    this.turn = Promise.resolve();
  }

  ask(ask, details = {}) {
    this.worker ??= this.startWorker();
    const id = ++this.sent;
    this.worker.postMessage({ id, offer: this.offer, request: { ask, ...details } });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  // Ask once the engine is free, unless the question is out of date by then. It then gives nothing.
  askIfStill(isWanted, ask, details) {
    const answer = this.turn.then(() => (isWanted() ? this.ask(ask, details) : undefined));
    this.turn = answer.catch(() => {});
    return answer;
  }

  startWorker() {
    const worker = new Worker(new URL("engine/worker.js", SITE), { type: "module" });
    worker.onmessage = ({ data: { id, answer, error } }) => {
      const { resolve, reject } = this.waiting.get(id);
      this.waiting.delete(id);
      if (error === undefined) resolve(JSON.parse(answer));
      else reject(new Error(error));
    };
    worker.onerror = (event) => this.waiting.forEach(({ reject }) => reject(new Error(event.message ?? "It did not start.")));
    return worker;
  }
}
