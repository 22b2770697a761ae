// A move as a file: its text, and a name that no earlier move has.
"use strict";

const MoveFile = (() => {
  const BARE = /^[\p{L}\p{N}](?:[\p{L}\p{N} _.-]*[\p{L}\p{N}.])?$/u;
  // A block reads better than quotes, but cannot be trusted with tabs, or with space at its edges.
  const UNFIT_FOR_BLOCK = /^\s|\s\n$|[^\S\n](\n|$)|[^\S\n ]/;
  const HANDLE = /^[\p{L}\p{N}](?!.*(\.\.|[-_.]_|\.$))[\p{L}\p{Nd}\p{Mn}\p{Mc}_.-]{0,63}$/u;
  // The commonest of the characters that the engine refuses in front matter. They come in with pasted text.
  const HIDDEN = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff]/;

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
    if (!Object.keys(value).length) return `${indent}${label} ${Array.isArray(value) ? "[]" : "{}"}\n`;
    const lines = yaml(value, inner);
    return label === "-" ? `${indent}- ${lines.trimStart()}` : `${indent}${label}\n${lines}`;
  }

  function yaml(group, indent) {
    return Object.entries(group)
      .map(([key, value]) => entry(Array.isArray(group) ? "-" : `${quoted(key)}:`, value, indent))
      .join("");
  }

  function text(fields, body) {
    return `---\n${yaml(fields, "")}---\n${body.trim() ? `\n${body.trimEnd()}\n` : ""}`;
  }

  function handleOf(typed) {
    const handle = typed.trim().replace(/^@/, "").toLowerCase().normalize("NFC");
    return HANDLE.test(handle) ? handle : null;
  }

  function hiddenCharacter(typed) {
    const found = HIDDEN.exec(typed);
    return found && `U+${found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  }

  // Names sort by time, so that of two moves in one pull request the later counts last.
  function path(move, handle, slug, title) {
    const now = new Date();
    const stamp = now.toISOString().replace(/\D/g, "").replace(/(.{8})(.{6})/, "$1-$2-");
    if (move === "vote") return `proposals/${slug}/votes/${handle}--${stamp}.md`;
    if (move !== "propose") return `players/${handle}/${move}-${stamp}.md`;
    const plain = title.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
    const words = (plain.match(/[a-z0-9]+/g) ?? ["proposal"]).slice(0, 6).join("-").slice(0, 50);
    return `proposals/${words.replace(/-$/, "")}-${now.getTime().toString(36).slice(-6)}/proposal.md`;
  }

  return { text, path, handleOf, hiddenCharacter };
})();
