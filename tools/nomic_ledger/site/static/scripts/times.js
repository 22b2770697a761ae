// Times in the reader's own zone, and what is shown only before or after a time.

const days = new Intl.DateTimeFormat(undefined, { year: "numeric", month: "short", day: "numeric" });
const distances = new Intl.RelativeTimeFormat("en");
export const moments = new Intl.DateTimeFormat(undefined, {
  year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short",
});

function fromNow(moment) {
  const minutes = (moment - Date.now()) / 60000;
  if (Math.abs(minutes) < 1) return "just now";
  const [unit, length] = Math.abs(minutes) < 120 ? ["minute", 1] : Math.abs(minutes) < 2880 ? ["hour", 60] : ["day", 1440];
  // Rounded down, so that nobody is promised time that they do not have.
  return distances.format(Math.trunc(minutes / length), unit);
}

function localiseOne(time) {
  // In the long lists the text alone gives the time, as in "2025-01-08 14:30Z".
  time.dateTime ||= time.textContent.replace(" ", "T");
  const moment = new Date(time.dateTime);
  if (Number.isNaN(moment.getTime())) return;
  time.title = time.dateTime;
  time.textContent = (time.matches(".day, .statement td:first-child time") ? days : moments).format(moment);
  if (time.classList.contains("due")) time.textContent += ` (${fromNow(moment)})`;
}

export function localise(within) {
  within.querySelectorAll("time").forEach(localiseOne);
}

// The site is built at a tally, and read later: a vote may have closed since.
export function followTheClock() {
  const hasPassed = (time) => new Date(time) <= Date.now();
  for (const each of document.querySelectorAll("[data-until]")) each.hidden = hasPassed(each.dataset.until);
  for (const each of document.querySelectorAll("[data-from]")) each.hidden = !hasPassed(each.dataset.from);
  for (const button of document.querySelectorAll("[data-closes]")) {
    const left = button.dataset.closes.split(" ").filter((time) => !hasPassed(time)).length;
    button.textContent = `Vote on ${left.toLocaleString("en")} ${left === 1 ? "proposal" : "proposals"}`;
    button.hidden = !left;
  }
  document.querySelectorAll("time.due").forEach(localiseOne);
}
