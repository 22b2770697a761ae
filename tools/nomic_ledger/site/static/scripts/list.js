// Filter and sort the proposals. In a long game, the older rows are fetched when first needed.
import { UNLOADED, keepPlace, load, restorePlace } from "./loading.js";
import { followTheClock, localise } from "./times.js";
import { folded, numberIn } from "./words.js";

const STEP = 100;
const form = document.getElementById("filter");
const body = document.querySelector("#all tbody");
const found = document.getElementById("found");
const more = document.getElementById("more");
const collate = new Intl.Collator().compare;
const newest = (a, b) => b.number - a.number;
const orders = new Map([
  ["oldest", (a, b) => a.number - b.number],
  ["title", (a, b) => collate(a.title, b.title)],
  ["author", (a, b) => collate(a.author, b.author)],
  ["status", (a, b) => collate(a.row.dataset.status, b.row.dataset.status)],
]);
let everything, limit;

function itemOf(row) {
  const [number, title, author] = [...row.cells].map((cell) => cell.textContent);
  const statuses = row.dataset.status.split(" ");
  if (["pending", "open", "stuck"].includes(statuses[0])) statuses.push("undecided");
  return { row, number: Number(number), title: folded(title), author, statuses };
}

async function rowsOf(page) {
  const url = new URL(`~all/${page}/`, location.href);
  const parsed = new DOMParser().parseFromString(await (await load(url)).text(), "text/html");
  for (const link of parsed.querySelectorAll("tbody a")) link.href = new URL(link.getAttribute("href"), url);
  return [...parsed.querySelectorAll("tbody tr")];
}

async function allItems() {
  const pages = Array.from({ length: Number(form.dataset.pages) }, (_, at) => at + 1);
  const rows = pages.length ? await Promise.all(pages.map(rowsOf)) : [...body.rows];
  return rows.flat().map(itemOf);
}

function matching(items, chosen) {
  const typed = folded(chosen.words);
  const named = numberIn(typed);
  const isNamed = (item) => named?.number === item.number && named.kinds.includes("proposal");
  const hasWords = (item) => typed.split(" ").every((word) => item.title.includes(word) || `${item.number}` === word);
  return items
    .filter((item) => !chosen.status || item.statuses.includes(chosen.status))
    .filter((item) => !chosen.author || item.author === chosen.author)
    .filter((item) => isNamed(item) || hasWords(item))
    .sort(newest)
    .sort(orders.get(chosen.order) ?? newest)
    .sort((a, b) => isNamed(b) - isNamed(a));
}

async function show(count) {
  limit = count;
  let items;
  try {
    if (!everything) found.textContent = "Loading…";
    items = await (everything ??= allItems());
  } catch {
    everything = null;
    found.textContent = UNLOADED;
    return;
  }
  const chosen = Object.fromEntries(new FormData(form));
  const matches = matching(items, chosen);
  body.replaceChildren(...matches.slice(0, limit).map((item) => item.row));
  localise(body);
  followTheClock();
  more.hidden = matches.length <= limit;
  found.textContent = `${matches.length.toLocaleString()} of ${items.length.toLocaleString()} match.`;
  const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
  if (limit > STEP) query.set("rows", limit);
  history.replaceState(history.state, "", `?${query}`);
}

if (form) {
  const asked = new URLSearchParams(location.search);
  for (const control of form.elements) control.value = asked.get(control.name) ?? "";
  form.addEventListener("input", () => show(STEP));
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => show((limit ?? STEP) + STEP));
  more.hidden = form.dataset.pages === "0";
  keepPlace();
  if (asked.size) show(Number(asked.get("rows")) || STEP).then(restorePlace);
}
