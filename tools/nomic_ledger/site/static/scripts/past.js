// The ruleset as it stood at a time. versions.json lists each change in order, as
// [time, rule, [section, numbers of the pieces of its HTML, place in an imported document]], or with null
// last where the rule ends. It also has the present number of each rule that has left one.
// Each pieces-N.json holds the pieces from number N on.
import { UNLOADED, keepPlace, load, notePlace, restorePlace } from "./loading.js";
import { localise, moments } from "./times.js";

// In an address, the plus sign of a zone is read as a space.
const WHEN = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(Z|[+ -]\d\d:\d\d)?)?$/;
const form = document.getElementById("past");
const status = document.getElementById("past-status");
const list = document.getElementById("past-rules");
const files = new Map();
const json = async (url) => (await load(url)).json();
const stamp = (moment) => `${moment.toISOString().slice(0, 19)}Z`;
const readable = (time) => moments.format(new Date(time));
const localDay = (moment) => new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
let versions, starts, renumbered, wanted;

// A day means its end, in the reader's zone. Null if there is no such day.
function timeOf(text) {
  const [, day, clock = "23:59:59", zone = ""] = WHEN.exec(text.trim()) ?? [];
  const moment = new Date(`${day}T${clock}${zone.replace(" ", "+")}`);
  const isReal = moment.getFullYear() < 9999 && new Date(day).toJSON()?.startsWith(day);
  return isReal ? stamp(moment) : null;
}

async function pieceOf(number) {
  const start = starts.findLast((first) => first <= number);
  if (!files.has(start)) files.set(start, json(`pieces-${start}.json`));
  return (await files.get(start))[number - start];
}

async function textOf([, pieces]) {
  return (await Promise.all(pieces.map(pieceOf))).join("");
}

function draw(inForce, texts) {
  const sections = new Map([["", ""]]);
  inForce.forEach(([section], at) => sections.set(section, (sections.get(section) ?? "") + texts[at]));
  list.replaceChildren();
  for (const [textContent, html] of sections) {
    if (textContent) list.append(Object.assign(document.createElement("h2"), { className: "section", textContent }));
    list.insertAdjacentHTML("beforeend", html); // the build made this HTML, and escaped the players' text in it
  }
  localise(list);
  keepLinksInThePast();
}

// A link to a rule leads to that rule as it stood on this day. If it was not in force, the link says so.
function keepLinksInThePast() {
  const present = (number) => renumbered[number] ?? number;
  const anchors = new Map([...list.querySelectorAll(".rule")].map(({ id }) => [present(id.slice("rule-".length)), `#${id}`]));
  const asked = anchors.get(present(new URLSearchParams(location.search).get("rule")));
  if (asked && !location.hash) history.replaceState(history.state, "", asked);
  for (const link of list.querySelectorAll("a:not(.own)")) {
    const [, number] = /^\.\.\/\.\.\/rules\/(\d+)\/$/.exec(link.getAttribute("href")) ?? [];
    if (anchors.has(present(number))) link.href = anchors.get(present(number));
    else if (number) link.classList.add("not-then");
  }
}

function offerStep(button, time) {
  button.disabled = !time;
  button.onclick = () => {
    notePlace();
    history.pushState(null, "", `?on=${time}`);
    followAddress();
  };
}

async function show(time) {
  const past = versions.filter(([at]) => at <= time);
  const since = past.at(-1)?.[0];
  const rules = [...new Map(past.map(([, rule, version]) => [rule, version]))].filter(([, version]) => version);
  const placeOf = ([, , place]) => place ?? Number.MAX_SAFE_INTEGER;
  const inForce = rules.sort(([a, one], [b, other]) => placeOf(one) - placeOf(other) || a - b).map(([, version]) => version);
  offerStep(form.earlier, past.findLast(([at]) => at < since)?.[0]);
  offerStep(form.later, versions[past.length]?.[0]);
  const texts = await Promise.all(inForce.map(textOf));
  if (wanted !== time) return;
  draw(inForce, texts);
  status.textContent = since
    ? `${status.dataset.game}: ${inForce.length} in force at ${readable(time)}, unchanged since ${readable(since)}.`
    : `The game was not founded until ${readable(versions[0][0])}.`;
}

async function followAddress({ isTyping = false } = {}) {
  const asked = new URLSearchParams(location.search).get("on");
  try {
    if (!versions) ({ versions, starts, renumbered } = await json("versions.json"));
    const time = asked ? timeOf(asked) : [stamp(new Date()), versions.at(-1)[0]].sort()[1];
    if (time && time === wanted) return; // only the #place has changed
    wanted = time;
    if (!isTyping) form.on.value = time ? localDay(new Date(time)) : "";
    if (time) {
      await show(time);
      if (!isTyping) restorePlace();
    } else {
      list.replaceChildren();
      status.textContent = `“${asked}” is not a date that this page understands. Pick a day, or write one as 2025-01-08.`;
      for (const button of [form.earlier, form.later]) offerStep(button, null);
    }
  } catch {
    files.clear();
    wanted = null;
    status.textContent = UNLOADED;
  }
}

form.addEventListener("submit", (event) => event.preventDefault());
form.on.addEventListener("input", () => {
  if (!form.on.value) return;
  // A date that is being typed changes at every key, and is one step for Back.
  const isSameEdit = form.dataset.edited === location.search;
  history[isSameEdit ? "replaceState" : "pushState"](null, "", `?on=${form.on.value}`);
  form.dataset.edited = location.search;
  followAddress({ isTyping: true });
});
form.on.addEventListener("blur", () => delete form.dataset.edited);
addEventListener("popstate", () => followAddress());
keepPlace();
followAddress();
