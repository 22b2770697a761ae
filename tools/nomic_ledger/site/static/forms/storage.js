// What this browser keeps for this game: the handle and the drafts.

const MAX_RETIRED = 100;

export class Storage {
  // Several games may share a host, so each keeps its own under the path of its site.
  constructor(address, area = "localStorage") {
    this.prefix = `${new URL(address).pathname}nomic.`;
    this.area = area;
    this.unsaved = new Map(); // a browser may be full, or refuse storage altogether
    this.sealed = new Map(); // by draft
  }

  read(name, area = this.area) {
    try {
      return this.unsaved.get(name) ?? JSON.parse(window[area].getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  write(name, value, area = this.area) {
    try {
      window[area].setItem(this.prefix + name, JSON.stringify(value));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, value);
    }
  }

  // The time, but later than any given before, since it names files and orders drafts.
  tick() {
    const now = Math.max(Date.now(), this.read("clock") + 1);
    this.write("clock", now);
    return now;
  }

  // Private inputs stay in this tab, and go when it closes. Sealed ones go with the page.
  save(draft) {
    const { private: secrets, sealed, ...state } = draft.state;
    this.sealed.set(draft.id, sealed);
    this.write(`drafts.${draft.id}`, { ...draft, state });
    this.write(`private.${draft.id}`, secrets, "sessionStorage");
  }

  load(id) {
    const draft = this.read(`drafts.${id}`);
    const apart = { private: this.read(`private.${id}`, "sessionStorage") ?? {}, sealed: this.sealed.get(Number(id)) ?? {} };
    return draft && { ...draft, state: { ...draft.state, ...apart } };
  }

  // Leave a draft for the next page of this tab, sealed inputs and all. A later version of it stays as it is.
  carry(draft) {
    if (!this.load(draft.id)) this.save(draft);
    this.write("carried", { id: draft.id, sealed: draft.state.sealed }, "sessionStorage");
  }

  takeCarried(id) {
    const carried = this.read("carried", "sessionStorage");
    if (carried?.id === Number(id)) this.sealed.set(carried.id, carried.sealed);
    this.write("carried", null, "sessionStorage");
    return this.load(id);
  }

  // Every form's drafts, the latest first.
  drafts() {
    const names = new Set([...this.savedNames(), ...this.unsaved.keys()]);
    const ids = [...names].filter((name) => name.startsWith("drafts.")).map((name) => name.slice("drafts.".length));
    return ids.map((id) => this.load(id)).filter(Boolean).sort((a, b) => b.edited - a.edited);
  }

  dropOldest(isRetired) {
    const old = this.drafts().filter(isRetired).slice(MAX_RETIRED);
    for (const draft of old) window[this.area].removeItem(`${this.prefix}drafts.${draft.id}`);
  }

  savedNames() {
    try {
      return Object.keys(window[this.area]).filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
    } catch {
      return [];
    }
  }
}
