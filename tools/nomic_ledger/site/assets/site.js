// On every page: times in the reader's own zone, and what the other scripts share.
"use strict";

const Site = (() => {
  const root = new URL("..", document.currentScript.src);
  const days = new Intl.DateTimeFormat(undefined, { year: "numeric", month: "short", day: "numeric" });
  const moments = new Intl.DateTimeFormat(undefined, {
    year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short",
  });
  const distances = new Intl.RelativeTimeFormat("en");

  function fromNow(moment) {
    const minutes = (moment - Date.now()) / 60000;
    if (Math.abs(minutes) < 1) return "just now";
    const [unit, length] = Math.abs(minutes) < 120 ? ["minute", 1] : Math.abs(minutes) < 2880 ? ["hour", 60] : ["day", 1440];
    // Rounded down, so that nobody is promised time that they do not have.
    return distances.format(Math.trunc(minutes / length), unit);
  }

  function localise(within) {
    for (const time of within.querySelectorAll("time[datetime]")) {
      const moment = new Date(time.dateTime);
      if (Number.isNaN(moment.getTime())) continue;
      time.title = time.dateTime;
      time.textContent = (time.classList.contains("day") ? days : moments).format(moment);
      if (time.classList.contains("due")) time.textContent += ` (${fromNow(moment)})`;
    }
  }

  // Several games may share a host, so each keeps its own. A browser may refuse storage altogether.
  function recall(name) {
    try {
      return JSON.parse(localStorage.getItem(`${root.pathname}nomic.${name}`));
    } catch {
      return null;
    }
  }

  function remember(name, value) {
    try {
      localStorage.setItem(`${root.pathname}nomic.${name}`, JSON.stringify(value));
    } catch {
      // The form still works, and only forgets.
    }
  }

  async function load(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return response;
  }

  // Opened from a disk, a link to a folder would list its files.
  if (location.protocol === "file:") {
    document.addEventListener("click", ({ target }) => {
      const link = target.closest("a");
      if (link?.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
    });
  }

  // Material would take the feed for a translation of the site, and fetch the whole sitemap on every page.
  document.querySelector("link[rel=alternate]")?.relList.add("feed");

  localise(document);
  const unloaded = "That could not be loaded. Check your connection, or on your own machine use `nomic serve`.";
  return { localise, recall, remember, load, unloaded, moments };
})();
