// Runs Material's search worker, whose name is in this one's address. Each query is mended on its way in,
// and what it names exactly is put first on the way out.
/* global importScripts */
import { folded, numberIn } from "./words.js";

const SETUP = 0, QUERY = 2, RESULT = 3; // Material's types of message
const ENTITIES = new Map(Object.entries({ "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&#x27;": "'" }));
const unescaped = (html) => html.replace(/<\/?p>/g, " ").replace(/&[#\w]+;/g, (entity) => ENTITIES.get(entity) ?? entity);
const queries = []; // as they were typed, until they are answered
let pages, separator, everyWord;

function setUp({ config, docs }) {
  separator = new RegExp(config.separator);
  pages = new Map(docs.map((doc) => {
    const [title, text] = [doc.title, doc.text].map((html) => folded(unescaped(html)));
    const [, kind, number, name] = /^(?:(rule|proposal) ([0-9]+): )?(.*)$/s.exec(title);
    const isNumbered = doc.location.startsWith(`${kind}s/`);
    return [doc.location, { doc, title, text, kind, number: isNumbered ? Number(number) : null, name }];
  }));
  everyWord = docs.map((doc) => `${doc.title} ${doc.text}`).join(" ").toLowerCase();
}

// Material reads some signs as commands, and gives up on a query that it cannot parse. It gets only words.
function mended(typed) {
  const text = typed.normalize("NFC").toLowerCase().replace(/(?<=\p{L})['’]s\b/gu, "").replace(/["<>&\\]/g, " ");
  const words = text.split(separator).filter(Boolean).map((word) => (everyWord.includes(word) ? word : folded(word)));
  // In a script without spaces each character is a word, so a page must have them all.
  const isOneCharacter = (word) => word.length === 1 && word > "\u0dff";
  return words.map((word) => (isOneCharacter(word) ? `+${word}` : word)).join(" ");
}

// How well a page answers the query, where 0 is best.
function rankOf(page, typed, phrase, named) {
  const isPlayer = page.doc.location.startsWith("players/") && page.doc.location !== "players/";
  if (isPlayer && page.doc.title === typed.trim().replace(/^@/, "")) return 0;
  if (page.number === named?.number && named.kinds.includes(page.kind)) return 1 + named.kinds.indexOf(page.kind);
  if (page.doc.location.startsWith("rules/") && page.title.startsWith(`rule ${phrase.replace(/^rule /, "")}:`)) return 1;
  if (page.name === phrase) return isPlayer ? 3 : 4;
  if (page.title.startsWith(`${phrase}:`)) return 4;
  const isPhrase = /[^\p{Script=Latin}\p{N}]/u.test(phrase);
  if (isPhrase && page.title.includes(phrase)) return 5;
  return isPhrase && page.text.includes(phrase) ? 6 : 7;
}

// Each group is a page and the places on it that match.
function ordered(groups, typed) {
  const phrase = folded(typed).replace(/^@|"/g, "");
  const named = numberIn(typed);
  const rank = (item) => rankOf(pages.get(item.location), typed, phrase, named);
  const found = new Set(groups.flat().map((item) => item.location));
  const missed = [...pages.values()].filter((page) => !found.has(page.doc.location) && !page.doc.location.includes("#"));
  const exact = missed.filter((page) => rank(page.doc) <= 4).map((page) => [{ ...page.doc, score: 1, terms: {} }]);
  return [...groups, ...exact]
    .map((group) => [Math.min(...group.map(rank)), group])
    .sort(([a], [b]) => a - b)
    .map(([, group], place, all) => rescored(group, all.length - place));
}

// Enter opens the result with the highest score, so the scores must fall as the list does.
function rescored(group, floor) {
  const best = Math.max(...group.map((item) => item.score)) || 1;
  return group.map((item) => ({ ...item, score: floor + (0.9 * item.score) / best }));
}

// This listener is added first, so it has each message before Material's does.
addEventListener("message", ({ data: message }) => {
  if (message.type === SETUP) setUp(message.data);
  if (message.type === QUERY) {
    queries.push(message.data);
    message.data = pages ? mended(message.data) : "";
  }
});

const send = postMessage.bind(self);
self.postMessage = (message) => {
  const typed = message.type === RESULT ? queries.shift() : "";
  if (pages && typed.trim()) message.data.items = ordered(message.data.items, typed);
  send(message);
};

importScripts(`javascripts/workers/${location.search.slice(1)}`);
