// Filter and sort the proposals. In a long game, the older rows are fetched when first needed.
"use strict";

(() => {
  const form = document.getElementById("filter");
  if (!form) return;
  const STEP = 100;
  const body = document.querySelector("#all tbody");
  const found = document.getElementById("found");
  const more = document.getElementById("more");
  const pages = Number(form.dataset.pages);
  const collate = new Intl.Collator().compare;
  const orders = {
    "": (a, b) => b.number - a.number,
    oldest: (a, b) => a.number - b.number,
    title: (a, b) => collate(a.title, b.title),
    author: (a, b) => collate(a.author, b.author),
    status: (a, b) => collate(a.row.dataset.status, b.row.dataset.status),
  };
  let everything, limit;

  function itemOf(row) {
    const [number, title, author] = [...row.cells].map((cell) => cell.textContent);
    const statuses = row.dataset.status.split(" ");
    if (!["adopted", "rejected"].includes(statuses[0])) statuses.push("undecided");
    return { row, number: Number(number), title, author, statuses };
  }

  async function rowsOf(page) {
    const url = new URL(`~all/${page}/`, location.href);
    const parsed = new DOMParser().parseFromString(await (await Site.load(url)).text(), "text/html");
    for (const link of parsed.querySelectorAll("tbody a")) link.href = new URL(link.getAttribute("href"), url);
    return [...parsed.querySelectorAll("tbody tr")];
  }

  async function allItems() {
    const rows = pages ? await Promise.all(Array.from({ length: pages }, (_, at) => rowsOf(at + 1))) : [...body.rows];
    return rows.flat().map(itemOf);
  }

  async function show(count) {
    limit = count;
    let items;
    try {
      if (!everything) found.textContent = "Loading…";
      items = await (everything ??= allItems());
    } catch {
      everything = null;
      found.textContent = Site.unloaded;
      return;
    }
    const chosen = Object.fromEntries(new FormData(form));
    const words = chosen.words.toLowerCase().split(/\s+/);
    const matches = items.filter((item) =>
      (!chosen.status || item.statuses.includes(chosen.status))
      && (!chosen.author || item.author === chosen.author)
      && words.every((word) => `${item.number}` === word || item.title.toLowerCase().includes(word)));
    matches.sort(orders[""]).sort(orders[chosen.order]);
    body.replaceChildren(...matches.slice(0, limit).map((item) => item.row));
    Site.localise(body);
    more.hidden = matches.length <= limit;
    found.textContent = `${matches.length.toLocaleString()} of ${items.length.toLocaleString()} match.`;
    const query = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
    history.replaceState(null, "", `?${query}`);
  }

  form.addEventListener("input", () => show(STEP));
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => show(limit + STEP));
  const asked = new URLSearchParams(location.search);
  for (const control of form.elements) control.value = asked.get(control.name) ?? "";
  if (asked.size) show(STEP);
})();
