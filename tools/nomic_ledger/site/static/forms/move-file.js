// A move as a file: its text, and a name that no earlier move has.

const BARE = /^[\p{L}\p{N}](?:[\p{L}\p{N} _.-]*[\p{L}\p{N}.])?$/u;
// A block reads better than quotes, but cannot be trusted with tabs, or with space at its edges.
const UNFIT_FOR_BLOCK = /^\s|\s\n$|[^\S\n](\n|$)|[^\S\n ]/;

// A JSON string is also a YAML one.
const quoted = (text) => (BARE.test(text) && !/^null$/i.test(text) ? text : JSON.stringify(text));

function scalar(text, indent) {
  if (!text.includes("\n") || UNFIT_FOR_BLOCK.test(text)) return quoted(text);
  const lines = text.replace(/\n$/, "").split("\n").map((line) => line && indent + line);
  return [text.endsWith("\n") ? "|" : "|-", ...lines].join("\n");
}

function entry(label, value, indent) {
  const inner = `${indent}  `;
  if (typeof value === "string") return `${indent}${label} ${scalar(value, inner)}\n`;
  const lines = yaml(value, inner);
  return label === "-" ? `${indent}- ${lines.trimStart()}` : `${indent}${label}\n${lines}`;
}

// A value is text, an array or a Map. A Map keeps its order and takes any key, as an object would not.
function yaml(group, indent) {
  return [...group.entries()].map(([key, value]) => entry(Array.isArray(group) ? "-" : `${quoted(key)}:`, value, indent)).join("");
}

export function fileText(fields, body) {
  return `---\n${yaml(fields, "")}---\n${body.trim() ? `\n${body.trimEnd()}\n` : ""}`.toWellFormed();
}

// Names sort by time, so that of two moves in one pull request the later counts last.
export function movePath(move, handle, slug, time) {
  const stamp = new Date(time).toISOString().replace(/\D/g, "").replace(/(.{8})(.{6})/, "$1-$2-");
  return move === "vote" ? `proposals/${slug}/votes/${handle}--${stamp}.md` : `players/${handle}/${move}-${stamp}.md`;
}

export function proposalPath(title, time) {
  const plain = title.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
  const words = (plain.match(/[a-z0-9]+/g) ?? ["proposal"]).slice(0, 6).join("-").slice(0, 50);
  return `proposals/${words.replace(/-$/, "")}-${time.toString(36).slice(-6)}/proposal.md`;
}
