// The web worker: it starts Python, gives it the engine and the game, and passes requests to it.

const TAR_BLOCK = 512;
const network = self.fetch.bind(self);

// The names of the large files change with their contents, so a kept copy is never out of date.
async function fetchKept(address, cache) {
  const kept = await cache?.match(address);
  if (kept) return kept.blob();
  const response = await network(address);
  if (!response.ok) throw new Error(`${address} could not be fetched.`);
  const blob = await response.blob();
  await cache?.put(address, new Response(blob)).catch(() => {}); // a full disk only costs the next visit
  return blob;
}

async function download(addresses, site) {
  const cache = await self.caches?.open(`nomic-engine ${site}`).catch(() => undefined);
  for (const old of (await cache?.keys()) ?? []) if (!addresses.includes(old.url)) await cache.delete(old);
  return Promise.all(addresses.map((address) => fetchKept(address, cache)));
}

// The runtime is served as npm packed it: a tar archive, in which a block with the name and size leads each file.
async function filesIn(archive) {
  const bytes = await new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const words = (from, length) => new TextDecoder().decode(bytes.slice(from, from + length)).split("\0")[0];
  const files = new Map();
  for (let at = 0; words(at, 100); ) {
    const [name, size] = [words(at, 100).split("/").pop(), parseInt(words(at + 124, 12), 8)];
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    files.set(name, new Blob([new Uint8Array(bytes, at + TAR_BLOCK, size)], { type }));
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
  return files;
}

async function start({ site, files, drawSeed = 1 }) {
  const [runtime, code, state] = await download([files.runtime, files.code, files.state].map((file) => new URL(file, site).href), site);
  const parts = await filesIn(runtime);
  // From here on Pyodide is answered from the archive, and so can reach nothing else.
  self.fetch = async (address) => new Response(parts.get(String(address).split("/").pop()));
  const module = (name) => import(URL.createObjectURL(parts.get(name)));
  const { loadPyodide } = await module("pyodide.mjs");
  const python = await loadPyodide({ indexURL: site, createPyodideModule: (await module("pyodide.asm.mjs")).default });
  python.unpackArchive(await code.arrayBuffer(), "zip");
  const packed = python.toPy(new Uint8Array(await state.arrayBuffer()));
  return python.pyimport("nomic_ledger.site.forms.worker").Worker(packed, drawSeed);
}

let started;
self.onmessage = async ({ data: { id, offer, request } }) => {
  try {
    const engine = await (started ??= start(offer));
    self.postMessage({ id, answer: engine.answer(JSON.stringify(request)) });
  } catch (error) {
    self.postMessage({ id, error: String(error.message ?? error) });
  }
};
