// What runs on every page.
import { followTheClock, localise } from "./times.js";

const TICK = 20000; // milliseconds

// The time is not in the page itself, or every tally would change every page.
function sayWhenTallied() {
  const time = document.createElement("time");
  time.dateTime = document.documentElement.dataset.tallied;
  const line = document.createElement("p");
  line.append("Last tallied ", time, ". Made from the game's ledger by nomic-ledger, with Material for MkDocs.");
  document.querySelector(".colophon p").before(line);
}

// Opened from a disk, a link to a folder would list its files.
function nameIndexFiles({ target }) {
  const link = target.closest("a");
  if (link?.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
}

// Material would take the feed for a translation of the site, and fetch the whole sitemap on every page.
document.querySelector("link[rel=alternate]")?.relList.add("feed");
if (location.protocol === "file:") document.addEventListener("click", nameIndexFiles);
if (matchMedia("(min-width: 52em)").matches) document.querySelector("details.contents")?.toggleAttribute("open", true);

sayWhenTallied();
localise(document);
followTheClock();
setInterval(followTheClock, TICK);
document.addEventListener("visibilitychange", followTheClock);
