// The whole form, from its spec and its draft: the controls to show, and the file that they make.

import { ownValues } from "./changes.js";
import { showsProblem } from "./controls.js";
import { h } from "./dom.js";
import { holdingsCard } from "./holdings.js";
import { control, gathered, nodesOf } from "./inputs.js";
import { fileText, movePath, proposalPath } from "./move-file.js";
import { narrowed, possibleFor, wayOut } from "./possible.js";
import { handleOf } from "./reading.js";
import { sealedMove, sealedNames } from "./sealing.js";
import { Slot, own } from "./slot.js";
import { ballotControl, voteControls } from "./votes.js";
import { IN_OWN_WORDS, wordedChanges } from "./wording.js";

function handleControl(spec, slot, handle) {
  const isPlaying = spec.players.includes(handle);
  const isTaken = spec.move === "join" && isPlaying;
  const problem = handle ? isTaken && `${handle} is already playing. Choose another handle.` : "A handle has only letters, digits, -, _ and . in it.";
  const isStranger = handle && !spec.practiceTime && !isPlaying && spec.move !== "join" && !spec.forMaintainers;
  const note = isStranger && `Nobody was playing as ${handle} at the last tally. Check the handle, or join first.`;
  return [control({ ...spec.handle, problem, isExact: true }, slot).node, note && h("p", { key: "stranger", class: "quiet stranger" }, note)];
}

// The menu that fills the form from a recipe, or from the proposal that is to be revised or carried out.
function sourcePicker(spec, root, handle, model) {
  const isRevision = spec.move === "revise";
  const isTheirs = (source) => !isRevision || !spec.players.includes(handle) || source.author === handle;
  const options = spec.sources.filter(isTheirs).map((source) => [source.name, source.title]);
  const turn = (key) => (name) => model.turnTo(new Map([[key, name]]));
  if (isRevision) {
    const field = { label: "Your proposal", type: "proposal", options, required: true, isNarrowed: true };
    return control(field, root.at("fields").at("proposal").setBy(turn("proposal")));
  }
  if (spec.move === "carry-out") {
    const slot = root.at("fields").at("proposal");
    const { node, raw } = control(spec.inputs.find((input) => input.name === "proposal"), slot.setBy(turn("proposal")));
    const words = spec.sources.find((source) => source.name === raw)?.words;
    return { node: [node, words && h("blockquote", { key: "words", class: "words" }, words)] };
  }
  const field = { label: "Start from the cookbook", help: "Ready proposals that fit this game.", options, blank: "A blank proposal" };
  return options.length ? control(field, root.at("recipe").setBy(turn("_recipe"))) : {};
}

function inputControls(spec, fields, handle, possible) {
  const raws = new Map([["player", handle]]);
  const sealed = sealedNames(spec);
  const theirs = spec.editor?.isForAct ? ownValues(fields, spec.editor) : undefined;
  return spec.inputs.map((declared) => {
    const slot = fields.at(declared.name);
    const field = { ...narrowed(variantOf(declared, raws), possible, fields.root.value), isSealed: sealed.includes(declared.name) };
    let drawn = {};
    if (field.type === "changes") drawn = wordedChanges(spec, field, slot, { ...spec.editor, title: raws.get("title") });
    else if (field.type === "votes") drawn = ballotControl(spec, slot, handle);
    else if (own(theirs, field.name)) drawn = theirs[field.name];
    else if (spec.move === "carry-out") drawn = { raw: slot.text || undefined }; // its proposal, which the source's menu asks for
    else if (!field.isAbsent) drawn = control(field, slot);
    raws.set(field.name, drawn.raw);
    return [field.name, drawn];
  });
}

// What an input takes may depend on an earlier one, as a hand-kept value does on which value it is.
function variantOf(field, raws) {
  const variant = { ...field, ...own(field.variants, raws.get(field.dependsOn)) };
  const held = own(variant.held, raws.get("of") ?? raws.get("player")) ?? own(variant.held, "");
  return held === undefined ? variant : { ...variant, help: `${variant.help ?? ""} It is now ${held}.`.trim() };
}

// A file keeps its name once it is sent, so that sending it twice cannot make two moves.
function pathOf(spec, model, fields, revised) {
  if (spec.move === "revise") return spec.sources.find((source) => source.name === revised)?.path ?? "proposals/…/proposal.md";
  if (spec.move === "propose") return model.draft.sent?.path ?? proposalPath(fields.get("title") ?? "", model.draft.id);
  return movePath(spec.move, fields.get("player"), spec.slug, model.times.time);
}

// Returns {nodes, file}. The file is {path, name, text, plainText, fields, body}, and for a revision `revised` is the
// proposal. `name` tells the referee which draft an issue holds, and `plainText` is neither sealed nor dated.
export function sheet(spec, model, sealer) {
  const root = new Slot(model.draft.state, "", (state, loss) => model.edit(state, loss));
  const handle = handleOf(root.at("player").text);
  const isInOwnWords = root.value.changesBy === "words";
  const isVote = spec.move === "vote";
  const possible = possibleFor(spec.possible, handle);
  const source = sourcePicker(spec, root, handle, model);
  const inputs = isVote ? voteControls(spec, root.at("fields"), handle) : inputControls(spec, root.at("fields"), handle, possible);
  const body = spec.body ? control({ ...spec.body, ...(isInOwnWords && IN_OWN_WORDS), isBody: true }, root.at("body")) : {};
  const who = handleControl(spec, root.at("player"), handle);
  const refused = spec.practiceTime ? "The rules would refuse this move." : "At the last tally the rules would have refused this move.";
  const refusal = possible.refusal && h("p", { key: "refusal", class: "notice warning" }, `${refused} ${possible.refusal}`);
  const limits = wayOut(spec, root, Object.keys(possible.options).length > 0);

  // The file names its move even where its path would, since an issue has no path.
  const named = [["move", spec.move === "revise" ? "propose" : spec.move], ["player", handle ?? "HANDLE"], ...(isVote ? [["proposal", spec.slug]] : [])];
  const unsealed = new Map([...named, ...(gathered(inputs) ?? [])]);
  const { fields, node: seal } = spec.practiceTime ? { fields: unsealed } : sealedMove(spec, sealer, unsealed, !showsProblem(nodesOf(inputs)));
  const dated = spec.isDated ? new Map([...fields, ["at", new Date(model.times.at).toISOString()]]) : fields;
  const [text, plainText] = [dated, unsealed].map((each) => fileText(each, body.raw ?? ""));
  const held = holdingsCard(spec, handle);
  const asked = [nodesOf(inputs), limits, seal];
  const nodes = isVote ? [held, nodesOf(inputs), seal, who, body.node] : [who, refusal, held, source.node, spec.body?.isFirst ? [body.node, asked] : [asked, body.node]];
  const revised = spec.move === "revise" ? source.raw : undefined;
  const path = pathOf(spec, model, fields, revised);
  const name = revised ? `${path}~${model.times.time}` : path;
  return { nodes, file: { path, name, text, plainText, fields, body: body.raw ?? "", revised } };
}
