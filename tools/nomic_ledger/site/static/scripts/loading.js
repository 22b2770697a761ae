// For pages that fetch part of their content: the fetching, and the reader's place in what was fetched.

export const UNLOADED = "That could not be loaded. Check your connection, or on your own machine use `nomic serve`.";

export async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

// The browser restores a place before such content is there, so it is kept in the history entry.
export function notePlace() {
  history.replaceState({ top: scrollY }, "");
}

export function keepPlace() {
  document.addEventListener("click", notePlace, { capture: true });
  addEventListener("beforeunload", notePlace);
}

export function restorePlace() {
  if (history.state) scrollTo(0, history.state.top);
  else document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
