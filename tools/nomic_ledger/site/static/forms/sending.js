// The card that shows the move's file and hands it over. `form` is the RealForm of main.js.

import { button, h } from "./dom.js";
import { waysToSend } from "./ways.js";

async function copy(text, done, form, failed) {
  try {
    await navigator.clipboard.writeText(text);
    form.say(done);
  } catch {
    form.selectFile();
    form.say(failed ?? "This browser would not copy it. The file's path is below, and its text is selected.");
  }
}

function download(form) {
  const { text, path } = form.file;
  const href = URL.createObjectURL(new Blob([text], { type: "text/markdown" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  form.say(`Put it at ${path}.`);
}

// Say what is left to do on the forge. The text is copied even if the address holds it, since an app may drop that.
function guide(way, host, form) {
  const naming = way.nameToGive ? `name the file ${way.nameToGive}, ` : "";
  const now = `Now ${way.next} on ${host}. If the page there is empty,`;
  if (!way.isFilled) copy(way.text, `${host} cannot be handed this text. It is copied: paste it there, then ${naming}${way.next}.`, form);
  else if (way.nameToGive) copy(way.nameToGive, `The file's name is copied. Paste it on ${host}, then ${way.next}.`, form);
  else copy(way.text, `${now} paste: the text is copied.`, form, `${now} copy the text below and paste it.`);
}

function whenItCounts(spec, ways) {
  if (!ways.length) return "Save the file at this path in the game's folder. The move counts once a tally has recorded it.";
  const isTimely = !spec.isDated && ["vote", "ballot"].includes(spec.move);
  const pull = isTimely ? "A vote counts from when you send it." : "A pull request counts only once it is merged, so leave room before a deadline.";
  return ways.length > 1 ? `An issue needs no fork, and the referee answers on it. ${pull}` : pull;
}

export function fileCard(form, sentNote) {
  const { spec } = form.model;
  const ways = waysToSend(spec, form.file);
  // Releasing may date the file, so each action reads it afresh.
  const handOver = (action) => (event) => (form.release() ? action() : event.preventDefault());
  const links = ways.map((way, at) => {
    const open = handOver(() => guide(waysToSend(spec, form.file)[at], spec.forge.host, form));
    const properties = { class: at ? "button" : "button primary", "data-part": way.name, target: "_blank", rel: "noopener" };
    return h("a", { ...properties, href: way.address, onclick: open, onauxclick: open }, way.words);
  });
  return [
    h("p", { class: "actions" },
      links,
      button("Copy", handOver(() => copy(form.file.text, "Copied.", form)), { class: ways.length ? "button" : "button primary" }),
      button("Download", handOver(() => download(form)), { class: "button" })),
    h("p", { "data-part": "status", role: "status" }, form.status),
    sentNote,
    h("p", {}, whenItCounts(spec, ways)),
    ways.map((way) => way.nameToGive && h("p", {}, `${spec.forge.host}'s editor asks for the file's name. Give it `, h("code", {}, way.nameToGive), ".")),
    h("p", { class: "eyebrow" }, "Your move's file"),
    h("p", {}, h("code", { "data-part": "path" }, form.file.path)),
    h("textarea", { "data-part": "text", "aria-label": "The text of the file", autocomplete: "off", readonly: true, rows: 6, value: form.file.text }),
  ];
}
