// An edit of a rule's text as the passages that changed, so that an amendment to other passages can stand beside it.

const TOKEN = /\{[a-z][a-z0-9_]*\}|\s+|[\p{L}\p{M}\p{N}]+|./gsu;
const MAX_CELLS = 4_000_000; // of the table that compares two texts
const MAX_PASSAGES = 20; // past which the whole text is easier to read
const MAX_CONTEXT = 200; // tokens on each side
const MAX_GAP = 3; // changes that are only a word apart are one passage

const evened = (text) => text.trim().replace(/\s+/g, " ");

// Which tokens of `old` and `edited` are kept, as pairs of places: a longest common subsequence.
function keptTokens(old, edited) {
  let [start, oldEnd, editedEnd] = [0, old.length, edited.length];
  while (start < oldEnd && start < editedEnd && old[start] === edited[start]) start += 1;
  while (oldEnd > start && editedEnd > start && old[oldEnd - 1] === edited[editedEnd - 1]) [oldEnd, editedEnd] = [oldEnd - 1, editedEnd - 1];
  const [a, b] = [old.slice(start, oldEnd), edited.slice(start, editedEnd)];
  const middle = a.length * b.length > MAX_CELLS ? [] : commonPlaces(a, b);
  return [[start - 1, start - 1], ...middle.map(([i, j]) => [start + i, start + j]), [oldEnd, editedEnd]];
}

function commonPlaces(a, b) {
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i -= 1) {
    for (let j = b.length - 1; j >= 0; j -= 1) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const places = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length;) {
    if (a[i] === b[j]) places.push([i++, j++]);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i += 1;
    else j += 1;
  }
  return places;
}

// Each says that old[from:to] becomes edited[start:end].
function differences(old, edited, isSetting) {
  const kept = keptTokens(old, edited);
  const found = [];
  for (const [at, [to, end]] of kept.slice(1).entries()) {
    const [from, start] = kept[at].map((place) => place + 1);
    if (from === to && start === end) continue;
    const last = found.at(-1);
    if (last && from - last.to <= MAX_GAP && !old.slice(last.to, from).some(isSetting)) Object.assign(last, { to, end });
    else found.push({ from, to, start, end });
  }
  return found;
}

// The least context with which the engine finds the passage once. It trims both sides, and replaces no setting.
function passageFor(before, removed, added, after, settings) {
  const isSetting = (token) => settings.has(token);
  if (removed.some(isSetting)) return null;
  const text = evened([...before, ...removed, ...after].map((token) => settings.get(token) ?? token).join(""));
  const left = before.slice(before.findLastIndex(isSetting) + 1);
  const right = after.some(isSetting) ? after.slice(0, after.findIndex(isSetting)) : after;
  for (let reach = 0; reach <= Math.min(MAX_CONTEXT, Math.max(left.length, right.length)); reach += 1) {
    const lead = left.slice(Math.max(left.length - reach, 0)).join("").trimStart();
    const tail = right.slice(0, reach).join("").trimEnd();
    const [was, becomes] = [removed, added].map((tokens) => lead + tokens.join("") + tail);
    const wanted = evened(was);
    const isTrim = was === was.trim() && becomes === becomes.trim();
    if (isTrim && /[\p{L}\p{N}]/u.test(was) && text.indexOf(wanted) === text.lastIndexOf(wanted)) return [was, becomes];
  }
  return null;
}

// [old words, new words] pairs to apply in order, or null where only the whole text will do.
// `shown` gives each setting's value as the rule's text shows it.
export function passages(oldText, editedText, shown) {
  const settings = new Map(Object.entries(shown).map(([name, value]) => [`{${name}}`, value]));
  const [old, edited] = [oldText, editedText].map((text) => text.trim().match(TOKEN) ?? []);
  const changed = differences(old, edited, (token) => settings.has(token));
  if (changed.length > MAX_PASSAGES) return null;
  const found = changed.map(({ from, to, start, end }) =>
    passageFor(edited.slice(0, start), old.slice(from, to), edited.slice(start, end), old.slice(to), settings));
  return found.includes(null) ? null : found;
}
