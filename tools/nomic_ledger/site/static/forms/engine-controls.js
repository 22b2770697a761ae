// The parts of the practice table. `page.view` is `PracticeView` in worker.py, and `page.act` does a thing.

import { button, h } from "./dom.js";
import { heldList } from "./holdings.js";

export function movePicker({ view, move }, choose) {
  return [
    view.awaited.map((words) => h("p", { class: "quiet" }, `${words}.`)),
    h("div", { key: "move", class: "field" },
      h("label", { for: "practice-move" }, "Move"),
      h("select", { id: "practice-move", value: move, onchange: (event) => choose(event.target.value) },
        view.moves.map(([value, title]) => h("option", { value }, title)))),
  ];
}

export function clockControls(page) {
  const wait = (words, days) => button(words, () => page.act({ do: "wait", days }));
  return [
    h("p", {}, `The clock says ${page.view.now}. `, page.view.next ? `The next deadline is ${page.view.next}.` : "No deadline is set."),
    h("p", { class: "actions" }, page.view.next && wait("To the next deadline"), wait("A day on", 1), wait("A week on", 7)),
  ];
}

export function proposalCards(page) {
  const { proposals, votes } = page.view;
  if (!proposals.length) return h("p", { class: "quiet" }, "No proposal is undecided.");
  return proposals.map(({ slug, name, status, votes: cast }) => h("div", { class: "card", key: slug },
    h("p", {}, h("b", {}, name), " ", h("span", { class: `badge ${status}` }, status)),
    h("p", {}, cast ? `Votes: ${cast}.` : "Nobody has voted."),
    h("p", { class: "actions" },
      votes.map((vote) => button(`The others vote ${vote}`, () => page.act({ do: "vote", proposal: slug, vote, handle: page.handle }))),
      button("Suppose that it passes", () => page.act({ do: "adopt", proposal: slug })))));
}

export function standings({ view }) {
  const [headings, ...rows] = view.standings;
  return [
    h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Standings" }, h("table", { class: "plain" },
      h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
      h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, cell))))))),
    heldList(view.records),
  ];
}
