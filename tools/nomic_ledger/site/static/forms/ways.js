// The ways to send a file to a forge. Each is {name, words, address, text, isFilled, next}, and may have `nameToGive`.

import { fileText } from "./move-file.js";

// Someone who is not signed in is first sent to a page whose address or cookie holds ours, encoded once more, so that
// is the length that counts. GitHub is reported to fail from about 6,800, and Gitea's cookie from about 3,700.
const MAX_ENCODED_TWICE = { github: 6000, gitea: 3400 };
const PASTE_HERE = "Paste your move here, in place of this line.";

const encodedPath = (path) => path.split("/").map(encodeURIComponent).join("/");

const withValue = (address, key, text) => new URL(`${address}${address.includes("?") ? "&" : "?"}${key}=${encodeURIComponent(text)}`).href;

function filledIfItFits(forge, empty, key, text) {
  const filled = withValue(empty, key, text);
  const isFilled = filled.replace(/[^\w.~-]/g, "%XX").length <= MAX_ENCODED_TWICE[forge.kind];
  return { address: isFilled ? filled : empty, isFilled, text };
}

const isRecorded = (forge, file) => Boolean(file.revised) || forge.recorded.includes(file.path);

function editorAddress(forge, file) {
  if (isRecorded(forge, file)) return { address: `${forge.edit}/${encodedPath(file.path)}`, isFilled: false, text: file.text };
  if (forge.kind !== "gitea") return filledIfItFits(forge, `${forge.new}?filename=${encodeURIComponent(file.path)}`, "value", file.text);
  // Gitea 1.25 turns all of `filename` into folders, so no address can name the file. The player must.
  const cut = file.path.lastIndexOf("/");
  return { ...filledIfItFits(forge, `${forge.new}/${encodedPath(file.path.slice(0, cut))}`, "value", file.text), nameToGive: file.path.slice(cut + 1) };
}

function pullRequest(forge, file) {
  const next = `commit the file${isRecorded(forge, file) ? " with this text in place of the old" : ""} and open a pull request`;
  return { name: "pull", words: forge.newIssue ? "Send as a pull request" : `Open in ${forge.host}`, next, ...editorAddress(forge, file) };
}

function issue(spec, file) {
  const text = file.revised ? fileText(new Map([...file.fields, ["proposal", file.revised]]), file.body) : file.text;
  const longestRun = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  // By its title the referee knows an issue from a form, even one that has lost its body.
  const kind = new Map([["propose", "Proposal"], ["revise", "Revision"]]).get(spec.move);
  const title = kind ? `${kind}: ${file.fields.get("title") ?? ""}` : `${file.fields.get("player")}: ${spec.move} ${spec.slug}`;
  const empty = withValue(spec.forge.newIssue, "title", title.trim().slice(0, 120).toWellFormed());
  const way = filledIfItFits(spec.forge, empty, "body", `${fence}\n${text}${fence}\n\n<!-- draft: ${file.name} -->\n`);
  const address = way.isFilled ? way.address : withValue(empty, "body", PASTE_HERE);
  return { name: "issue", words: "Send as an issue", next: "create the issue", ...way, address };
}

// The best comes first. A pull request shows what a proposal would do, and an issue needs no fork.
export function waysToSend(spec, file) {
  if (!spec.forge) return [];
  const ways = [pullRequest(spec.forge, file)];
  if (!spec.forge.newIssue) return ways;
  return ["propose", "revise"].includes(spec.move) ? [...ways, issue(spec, file)] : [issue(spec, file), ...ways];
}
