// Puts the inputs that a box seals into an envelope, as sealing.py does. `spec.sealing` is `Sealing` in spec.py.

import { h } from "./dom.js";

const asJson = (_, value) => (value instanceof Map ? Object.fromEntries(value) : value);
const isSame = (raw, wanted) => raw === wanted || (/^[+-]?\d+$/.test(raw) && Number(raw) === Number(wanted));

// The names of the inputs that may be sealed: for a vote, those of one proposal's box.
export function sealedNames(spec, slug) {
  return (spec.sealing?.boxes ?? []).filter((box) => !slug || box.inputs.proposal === slug).flatMap((box) => box.sealed);
}

export class Sealer {
  constructor(spec) {
    this.sealing = spec.sealing;
    this.sodium = null;
    this.problem = spec.sealing?.library ? "The code that seals it is still loading. Try again in a moment." : "This site was built without the code that seals it. Use the nomic command instead.";
    this.latest = new Map(); // by box: each sealing gives other bytes, and the file should change only with the form
  }

  load(siteAddress, onLoad) {
    if (!this.sealing.library) return;
    const script = Object.assign(document.createElement("script"), { src: new URL(this.sealing.library, siteAddress) });
    const fail = () => {
      this.problem = "The code that seals it could not be loaded. Reload the page, or use the nomic command.";
      onLoad();
    };
    script.onerror = fail;
    script.onload = () => window.sodium.ready.then(() => {
      this.sodium = window.sodium;
      onLoad();
    }, fail);
    document.head.append(script);
  }

  boxFor(fields) {
    const fits = (box) => Object.entries(box.inputs).every(([name, wanted]) => (fields.has(name) ? isSame(fields.get(name), wanted) : box.byDefault.includes(name)));
    return this.sealing?.boxes.find(fits);
  }

  // Returns {fields, problem}. What the box seals is left out of the fields even if it cannot be sealed.
  // Inputs that are not valid get no envelope, since one would look like a finished move.
  seal(box, handle, fields, areValid) {
    const parts = (isSealed) => new Map([...fields].filter(([name]) => box.sealed.includes(name) === isSealed));
    const contents = JSON.stringify({ box: box.id, player: handle, inputs: parts(true) }, asJson);
    const bytes = new TextEncoder().encode(contents);
    const excess = bytes.length - this.sealing.size;
    const problem = box.problem || (!this.sodium && this.problem) || (excess > 0 && `It is ${excess} bytes too long to be sealed. Shorten it.`);
    if (problem || !areValid) return { fields: parts(false), problem };
    if (this.latest.get(box.id)?.contents !== contents) {
      const padded = new Uint8Array(this.sealing.size).fill(" ".charCodeAt(0));
      padded.set(bytes);
      const sealed = this.sodium.crypto_box_seal(padded, this.sodium.from_hex(box.publicKey));
      this.latest.set(box.id, { contents, envelope: this.sodium.to_base64(sealed, this.sodium.base64_variants.ORIGINAL) });
    }
    return { fields: parts(false).set("sealed", this.latest.get(box.id).envelope) };
  }
}

function sealedBallot(sealer, handle, fields, areValid) {
  const problems = [];
  const votes = [...(fields.get("votes") ?? [])].map(([slug, vote]) => {
    const box = sealer.boxFor(new Map([["proposal", slug]]));
    if (!box) return [slug, vote];
    const sealed = sealer.seal(box, handle, vote instanceof Map ? vote : new Map([["vote", vote]]), areValid);
    problems.push(sealed.problem);
    return [slug, sealed.fields.size ? sealed.fields : ""];
  });
  return { fields: votes.length ? new Map([...fields, ["votes", new Map(votes)]]) : fields, problem: problems.find(Boolean) };
}

// The move's fields as its file must give them, and what the form says about that.
export function sealedMove(spec, sealer, fields, areValid) {
  if (!sealedNames(spec, spec.slug).length) return { fields };
  const handle = fields.get("player");
  const box = spec.move !== "ballot" && sealer.boxFor(fields);
  const sealed = spec.move === "ballot" ? sealedBallot(sealer, handle, fields, areValid) : box ? sealer.seal(box, handle, fields, areValid) : null;
  if (!sealed) return { fields, node: h("p", { key: "seal", class: "notice warning" }, "No box takes the move as it is filled in now, so none of it is sealed.") };
  const node = h("div", { key: "seal", class: "notice" },
    h("p", {}, "What is marked as sealed stays secret until its box is opened, and this browser does not keep it. Everything else is public, your comment included."),
    sealed.problem && h("small", { class: "problem plain" }, `This move must be sealed. ${sealed.problem}`));
  return { fields: sealed.fields, node };
}
