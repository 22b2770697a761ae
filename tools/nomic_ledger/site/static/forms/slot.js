// Reading and changing one place in the form's state, which is plain JSON and is never changed in place.

// Players choose many of the keys, and "constructor" must not find what every object inherits.
export const own = (group, key) => (isGroup(group) && Object.hasOwn(group, key) ? group[key] : undefined);

export const isGroup = (value) => typeof value === "object" && value !== null;

export const entriesOf = (value) => (isGroup(value) ? Object.entries(value) : []);

export class Slot {
  // `set(value, loss)` replaces the value. `loss` says what the edit throws away, so that it can be undone.
  constructor(value, name, set, root) {
    this.value = value;
    this.name = name;
    this.set = set;
    this.root = root ?? this;
  }

  get text() {
    return typeof this.value === "string" ? this.value : "";
  }

  at(key) {
    const replaced = (value) => (Array.isArray(this.value) ? this.value.with(key, value) : { ...(isGroup(this.value) && this.value), [key]: value });
    const name = this.name ? `${this.name}.${key}` : key;
    return new Slot(own(this.value, key), name, (value, loss) => this.set(replaced(value), loss), this.root);
  }

  // The same place, shown as holding another value until it is edited.
  showing(value) {
    return new Slot(value, this.name, this.set, this.root);
  }

  // The same name, for a value that is kept in another slot.
  keptIn(other) {
    return this.showing(other.value).setBy(other.set);
  }

  // The same place, with its edits going through `set`.
  setBy(set) {
    return new Slot(this.value, this.name, set, this.root);
  }
}
