// Turns a form into a move's file as it is filled in, keeps a draft, and hands the file on.
"use strict";

(() => {
  const form = document.querySelector("form.move");
  if (!form) return;
  const MAX_ADDRESS = 7000; // a forge refuses an address of about 8 KB
  // A control that the rules named "dataset" would hide the form's own property of that name.
  const [move, slug, newFile, editFile] = ["move", "proposal", "new", "edit"].map((name) => form.getAttribute(`data-${name}`));
  const draftName = `draft.${move}.${slug}`;
  const part = (name) => form.querySelector(`[data-part="${name}"]`);
  const controls = [...form.querySelectorAll(".inputs [name]")];
  const named = (name) => controls.find((control) => control.name === name);
  const handle = named("player");
  const starter = form.querySelector("[data-start]");
  const editors = [...form.querySelectorAll("[data-changes]")].map((holder) => new ChangeEditor(holder, update));
  let file;

  function valueOf(control) {
    const typed = control.value.trim();
    if (!typed || (control.type === "radio" && !control.checked)) return null;
    if (control.type === "datetime-local") return `${new Date(typed).toISOString().slice(0, 19)}Z`;
    const lines = typed.split("\n").map((line) => line.trim()).filter(Boolean);
    if (control.dataset.type === "list") return lines;
    if (control.dataset.type !== "table") return typed;
    return Object.fromEntries(lines.map((line) => line.match(/([^:]*):?(.*)/).slice(1).map((side) => side.trim())));
  }

  function frontMatter(player) {
    const fields = ["propose", "revise", "vote"].includes(move) ? { player } : { move, player };
    for (const control of controls.filter((each) => each.dataset.key)) {
      const value = valueOf(control);
      if (value === null) continue;
      const keys = JSON.parse(control.dataset.key);
      const last = keys.pop();
      keys.reduce((group, key) => (Object.hasOwn(group, key) ? group[key] : (group[key] = {})), fields)[last] = value;
    }
    for (const editor of editors) {
      if (editor.written.length) fields[editor.key] = editor.written;
    }
    return fields;
  }

  function flagProblems(player, fields) {
    for (const control of form.querySelectorAll(".inputs :is(input, textarea)")) {
      const hidden = control.name !== "_body" && MoveFile.hiddenCharacter(control.value);
      const isBlank = control.required && control.value && !control.value.trim();
      control.setCustomValidity(hidden ? `This holds the invisible character ${hidden}. Delete it.` : isBlank ? "Fill this in." : "");
    }
    if (handle.value && !player) handle.setCustomValidity("A handle has only letters, digits, -, _ and . in it.");
    if (move === "ballot" && !fields.votes) form.querySelector("[type=radio]").setCustomValidity("Vote on at least one proposal.");
  }

  function showCastVotes(player) {
    for (const note of form.querySelectorAll("[data-votes]")) {
      const vote = new Map(Object.entries(JSON.parse(note.dataset.votes))).get(player);
      note.textContent = vote ? `You have voted ${vote}.` : "";
    }
  }

  function editorAddress() {
    if (move === "revise") return `${editFile}/${file.path.split("/").map(encodeURIComponent).join("/")}`;
    const empty = `${newFile}?filename=${encodeURIComponent(file.path)}`;
    const filled = `${empty}&value=${encodeURIComponent(file.text.toWellFormed())}`;
    return filled.length <= MAX_ADDRESS ? filled : empty;
  }

  function update() {
    const player = MoveFile.handleOf(handle.value);
    const fields = frontMatter(player ?? "HANDLE");
    const revised = move === "revise" && (CHOICES.drafts[starter.value]?.path ?? "proposals/…/proposal.md");
    file = {
      path: revised || MoveFile.path(move, player ?? "HANDLE", slug, fields.title ?? ""),
      text: MoveFile.text(fields, named("_body")?.value ?? ""),
    };
    part("path").textContent = file.path;
    part("text").value = file.text;
    part("status").textContent = "";
    if (part("open")) part("open").href = editorAddress();
    flagProblems(player, fields);
    showCastVotes(player);
    if (player) Site.remember("handle", player);
    const kept = controls.filter((each) => each !== handle && !("private" in each.dataset) && (each.type !== "radio" || each.checked));
    Site.remember(draftName, {
      values: Object.fromEntries(kept.map((control) => [control.name, control.value])),
      changes: editors.map((editor) => editor.changes),
    });
  }

  function fill(values) {
    for (const control of controls.filter((each) => Object.hasOwn(values, each.name))) {
      if (control.type === "radio") control.checked = control.value === values[control.name];
      else control.value = values[control.name];
    }
  }

  function clear(except = null) {
    fill(Object.fromEntries(controls.filter((each) => each !== handle && each !== except).map((each) => [each.name, ""])));
    for (const editor of editors) editor.load(move === "propose" ? [{ enact: "", text: "" }] : []);
  }

  // Fill the form from a recipe, or from the proposal that is to be revised.
  function start() {
    clear(starter);
    const source = CHOICES[starter.dataset.start][starter.value];
    if (!source) return;
    fill({ _body: source.body });
    for (const [name, raw] of Object.entries(source.fields)) put(name, raw);
    editors[0].load(structuredClone(source.fields.changes ?? []));
  }

  function put(name, raw) {
    const control = named(name);
    if (control?.type === "datetime-local") {
      const moment = new Date(raw);
      if (Number.isNaN(moment.getTime())) fill({ [`${name}-word`]: raw.toLowerCase() });
      else control.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
    } else if (control?.options) {
      control.value = [...control.options].find((option) => option.value.toLowerCase() === raw.toLowerCase())?.value ?? "";
    } else if (control) {
      const lines = Array.isArray(raw) ? raw : typeof raw === "string" ? [raw] : Object.entries(raw).map((pair) => pair.join(": "));
      control.value = lines.join("\n");
    }
  }

  // A link may carry a first choice, such as ?vote=FOR. It is used once, so that a reload keeps later edits.
  function followLink() {
    const asked = new URLSearchParams(location.search);
    if (!asked.size) return;
    // The menu of a long game leaves out old proposals.
    const [menu, wanted] = [named("proposal"), asked.get("proposal")];
    if (wanted && menu?.options && menu !== starter && ![...menu.options].some((option) => option.value === wanted)) menu.add(new Option(wanted));
    fill(Object.fromEntries(["vote", "proposal", "recipe"].filter((name) => asked.has(name)).map((name) => [name, asked.get(name)])));
    if (starter?.value && starter.value === asked.get(starter.name)) start();
    if (asked.has("amend")) editors[0]?.amend(asked.get("amend"));
    history.replaceState(null, "", location.pathname + location.hash);
  }

  function isReady() {
    const wrong = form.querySelector(".inputs :is(input, select, textarea):invalid");
    const problem = wrong ? "The form is not complete yet." : editors.map((editor) => editor.problem).find(Boolean);
    part("status").textContent = problem ?? "";
    wrong?.closest("details")?.setAttribute("open", "");
    wrong?.reportValidity();
    return !problem;
  }

  async function copy(done) {
    try {
      await navigator.clipboard.writeText(file.text);
      part("status").textContent = done;
    } catch {
      part("text").select();
      part("status").textContent = "The text above is selected. Copy it, and paste it into the file.";
    }
  }

  part("open")?.addEventListener("click", (event) => {
    if (!isReady()) event.preventDefault();
    else if (!part("open").href.includes("&value=")) copy("The editor cannot be filled in with this. It is copied: paste it there.");
    else part("status").textContent = "If the editor is empty, copy the text and paste it there.";
  });
  part("copy").addEventListener("click", () => isReady() && copy("Copied."));
  part("download").addEventListener("click", () => {
    if (!isReady()) return;
    const href = URL.createObjectURL(new Blob([file.text], { type: "text/markdown" }));
    Object.assign(document.createElement("a"), { href, download: file.path.split("/").pop() }).click();
    part("status").textContent = `Put it at ${file.path}.`;
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    clear();
    update();
  });
  form.addEventListener("input", ({ target }) => {
    if (target === starter) start();
    update();
  });

  clear();
  handle.value = Site.recall("handle") ?? "";
  const draft = Site.recall(draftName);
  if (draft) {
    fill(draft.values);
    editors.forEach((editor, at) => editor.load(draft.changes[at] ?? []));
    // It may have been sent already, so the way to clear it comes first.
    const isStarted = Object.values(draft.values).some(Boolean) || editors.some((editor) => editor.written.length);
    if (isStarted) form.querySelector(".inputs").prepend(form.querySelector(".draft"));
  }
  followLink();
  update();
})();
