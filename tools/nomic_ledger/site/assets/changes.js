// The editor of a list of changes, so that nobody has to write one in YAML. CHOICES is what the game offers.
"use strict";

const ChangeEditor = (() => {
  const VERBS = {
    enact: ["Enact a rule", { enact: "", text: "" }],
    amend: ["Amend a rule", { amend: "" }],
    repeal: ["Repeal a rule", { repeal: "" }],
    player: ["Change a player", { player: "" }],
    game: ["Change a record", { game: {} }],
    run: ["Run code once", { run: "" }],
  };
  const verbOf = (change) => Object.keys(change)[0];
  const label = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const ruleOptions = () => Object.entries(CHOICES.rules).map(([number, rule]) => [number, `${number}: ${rule.title}`]);
  const isSimple = ([, kind]) => !["table", "list"].includes(kind.type);

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.filter(Boolean));
    return made;
  }

  // A labelled control. With `options` it is a menu, and with `rows` it takes several lines.
  function field(title, value, onInput, { help, options, rows, blank = "Choose…", ...properties } = {}) {
    const choices = options && [["", blank], ...options].map(([key, words]) => new Option(words, key));
    const control = options
      ? element("select", properties, ...choices)
      : element(rows ? "textarea" : "input", rows ? { rows, ...properties } : properties);
    control.value = value ?? "";
    control.addEventListener("input", () => onInput(control.value));
    return element("label", { className: "field" }, element("span", {}, title), help && element("small", {}, help), control);
  }

  // How to ask for a value of a type that the rules declare.
  function asking(kind) {
    const words = { choice: kind.choices, flag: ["true", "false"], player: CHOICES.players }[kind.type];
    if (words) return { help: kind.help, options: words.map((word) => [word, word]), blank: "As it is" };
    if (kind.type !== "whole") return { help: kind.help };
    return { help: kind.help, type: "number", min: kind.min ?? "", max: kind.max ?? "" };
  }

  // A field for `group[name]`, which stays out of the change while it is as it was.
  function part(title, group, name, was, options) {
    return field(title, group[name] ?? was, (value) => {
      const isBlank = !value.trim() && !["code", "with"].includes(name);
      if (isBlank || value.trim() === was.trim()) delete group[name];
      else group[name] = value;
    }, options);
  }

  function settingFields(change, rule) {
    const settings = (change.settings ??= {});
    const fields = Object.keys({ ...rule.settings, ...settings }).map((name) => {
      const declared = settings[name];
      if (typeof declared === "object") {
        return field(label(name), declared.value, (value) => (declared.value = value), { help: declared.help, required: true });
      }
      return part(label(name), settings, name, rule.settings[name] ?? "", asking(rule.kinds[name] ?? {}));
    });
    return fields.length ? element("div", { className: "settings" }, ...fields) : null;
  }

  function ruleParts(change, rule, isNew) {
    const shown = Object.keys({ ...rule.settings, ...change.settings }).length;
    const help = shown ? "A name in {braces} shows the value of that setting." : "";
    const wording = "replace" in change
      ? [part("Replace", change, "replace", "", { rows: 2, required: true }), field("With", change.with, (value) => (change.with = value), { rows: 2 })]
      : [part("Text", change, "text", rule.text, { rows: 4, help, required: !isNew })];
    const ruleFields = Object.entries(CHOICES.fields.rule).filter(isSimple)
      .map(([name, kind]) => part(kind.label, change, name, rule.fields[name] ?? "", { ...asking(kind), ...(isNew && kind.choices && { blank: "As usual" }) }));
    const code = part("Code", change, "code", rule.code, {
      rows: 4, className: "source", spellcheck: false, help: "What the tally runs. A rule with no code is enforced by the players.",
    });
    const readings = part("Readings", change, "readings", rule.readings, { rows: 2, help: "How to read the gaps in the text." });
    const more = element("details", { open: "code" in change }, element("summary", {}, "Code and readings"), code, readings);
    return [settingFields(change, rule), ...wording, ...ruleFields, more];
  }

  const BODIES = {
    enact: (change) => [
      field("The rule's title", change.enact, (value) => (change.enact = value), { maxLength: 200, placeholder: "The same as the proposal's" }),
      ...ruleParts(change, { text: "", code: "", readings: "", settings: {}, kinds: {}, fields: {} }, true),
    ],
    amend(change, replace) {
      const rule = CHOICES.rules[change.amend];
      const picker = field("Rule", change.amend, (amend) => replace({ amend }), { options: ruleOptions(), required: true });
      return rule ? [picker, part("The rule's title", change, "title", rule.title, { maxLength: 200 }), ...ruleParts(change, rule, false)] : [picker];
    },
    repeal: (change) => [field("Rule", change.repeal, (value) => (change.repeal = value), { options: ruleOptions(), required: true })],
    player(change) {
      const options = CHOICES.players.map((handle) => [handle, handle]);
      const fields = Object.entries(CHOICES.fields.player).filter(isSimple).map(([name, kind]) =>
        (["whole", "number"].includes(kind.type) && !change.set?.[name]
          ? part(`Add to ${kind.label.toLowerCase()}`, (change.add ??= {}), name, "", { type: "number", step: kind.type === "whole" ? 1 : "any" })
          : part(`Set ${kind.label.toLowerCase()}`, (change.set ??= {}), name, "", { ...asking(kind), help: "" })));
      const picker = field("Player", change.player, (value) => (change.player = value), { options, required: true });
      return [picker, element("div", { className: "settings" }, ...fields)];
    },
    game: (change) => Object.entries(CHOICES.fields.game).filter(isSimple)
      .map(([name, kind]) => part(`Set ${kind.label.toLowerCase()}`, change.game, name, "", asking(kind))),
    run: (change) => [field("Code", change.run, (value) => (change.run = value), { rows: 4, className: "source", spellcheck: false, required: true })],
  };

  const withoutEmptyGroups = (change) =>
    Object.fromEntries(Object.entries(change).filter(([, value]) => typeof value === "string" || Object.keys(value).length));
  const isUntouched = (change) => "enact" in change && !Object.values(withoutEmptyGroups(change)).some(Boolean);

  return class {
    constructor(holder, onChange) {
      this.key = holder.dataset.changes;
      this.holder = holder;
      this.onChange = onChange;
      this.cards = element("div", {});
      const verbs = Object.keys(VERBS).filter((verb) => verb !== "game" || Object.entries(CHOICES.fields.game).some(isSimple));
      const buttons = verbs.map((verb) => element("button", {
        type: "button", className: "button small", onclick: () => this.add(structuredClone(VERBS[verb][1])),
      }, `+ ${VERBS[verb][0]}`));
      holder.append(this.cards, element("p", { className: "actions" }, ...buttons));
    }

    load(changes) {
      this.changes = changes;
      this.cards.replaceChildren(...changes.map((change, at) => this.card(change, at)));
    }

    edit(changes, focusAt) {
      this.load(changes);
      this.onChange();
      (this.cards.children[focusAt]?.querySelector("input, select, textarea") ?? this.holder.querySelector(".actions button")).focus();
    }

    // Someone who asks for another kind of change did not want the blank rule that the form starts with.
    add(change) {
      const kept = this.changes.filter((each) => !isUntouched(each));
      this.edit([...kept, change], kept.length);
    }

    amend(number) {
      if (!Object.hasOwn(CHOICES.rules, number) || this.changes.some((change) => change.amend === number)) return;
      this.load([...this.changes.filter((each) => !isUntouched(each)), { amend: number }]);
    }

    card(change, at) {
      const verb = verbOf(change);
      const remove = () => this.edit(this.changes.toSpliced(at, 1), at);
      return element("div", { className: "card edit" },
        element("header", {}, element("b", {}, VERBS[verb][0]), element("button", { type: "button", className: "button small", onclick: remove }, "Remove")),
        ...BODIES[verb](change, (other) => this.edit(this.changes.with(at, other), at)));
    }

    get written() {
      const title = this.holder.form.querySelector("[name=title]")?.value.trim() ?? "";
      return this.changes.filter((change) => !isUntouched(change)).map(withoutEmptyGroups)
        .map((change) => ("enact" in change ? { ...change, enact: change.enact.trim() || title } : change));
    }

    get problem() {
      if (!this.written.length && "required" in this.holder.dataset) return "Add at least one change.";
      for (const [at, change] of this.written.entries()) {
        if ("enact" in change && !(change.enact && change.text)) return "A new rule needs a title and a text.";
        const saysWhat = Object.keys(change).length > ("amend" in change || "player" in change ? 1 : 0);
        if (!saysWhat) return `Change ${at + 1} leaves everything as it is. Edit it, or remove it.`;
      }
      return null;
    }
  };
})();
