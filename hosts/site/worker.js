// @ts-check
// Downloads Python, starts a visit in it, and answers each request with a frame.
/**
 * @typedef {"download" | "replaced" | "browser" | "crash"} Cause
 * @typedef {{ downloaded: number, total: number } | { ready: true } | { frame: string } | { failed: Cause }} Message
 */

import { LaterModules } from "./later.js";

const FOLDER = new URL("../../python/", import.meta.url);
const PACKAGES = "/packages";
const STALLED_MS = 30_000;
const network = fetch.bind(self);
const laterModules = new LaterModules(new URL("later.bin", FOLDER), network);

/** @param {Message} message */
const tell = (message) => postMessage(message);

/** A handler for an error, after which this worker is of no more use. @param {Cause} cause */
const failure = (cause) => (/** @type {unknown} */ error) => {
  console.warn(error);
  tell({ failed: cause });
  return /** @type {Promise<never>} */ (new Promise(() => {}));
};

/** A file's bytes as they arrive. @param {string} name @param {RequestCache} cache @param {(bytes: number) => void} count */
async function download(name, cache, count = () => {}) {
  const watch = () => setTimeout(failure("download"), STALLED_MS, `${name} has stalled`);
  let timer = watch();
  const response = await network(new URL(name, FOLDER), { cache });
  if (!response.ok || !response.body) return failure(response.status === 404 ? "replaced" : "download")(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      clearTimeout(timer);
      timer = watch();
      count(chunk.length);
      stream.enqueue(chunk);
    },
    flush: () => clearTimeout(timer),
  });
  return response.body.pipeThrough(counter);
}

/** Starts every download. Each promise gives a whole file, checked by its gzip checksum. @param {RequestCache} cache */
async function downloads(cache) {
  const { bytes: total, lock, later } = await new Response(await download("about.json", cache)).json();
  let downloaded = 0;
  const count = (/** @type {number} */ bytes) => tell({ downloaded: (downloaded += bytes), total });
  const [interpreter, stdlib, packages] = ["interpreter", "stdlib", "packages"].map((name) =>
    download(`${name}.bin`, cache, count)
      .then((stream) => new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
      .catch(failure("download")),
  );
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, FOLDER).href)));
  return { lock, later, interpreter, stdlib, packages, loadPyodide, createPyodideModule };
}

/** The archive is described in builder/files.py. @param {any} files Emscripten's file system. @param {Uint8Array} archive */
function unpack(files, archive) {
  let start = archive.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, start)))) {
    const path = `${PACKAGES}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, archive.subarray(start, (start += size)), { canOwn: true });
  }
}

/** @param {RequestCache} cache @returns {Promise<(request: string) => string>} */
async function start(cache) {
  const { lock, later, interpreter, stdlib, packages, loadPyodide, createPyodideModule } = await downloads(cache).catch(failure("download"));
  // Pyodide asks for these two by address. From here on, it can fetch nothing else.
  /** @type {Record<string, Promise<ArrayBuffer>>} */
  const files = { "pyodide.asm.wasm": interpreter, "python_stdlib.zip": stdlib };
  self.fetch = async (url) => new Response(await files[String(url).slice(FOLDER.href.length)], { headers: { "Content-Type": "application/wasm" } });
  // If the browser cannot compile it, Pyodide only logs that, and waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => instantiate(source, imports).catch(failure("browser"));

  const python = await loadPyodide({ indexURL: FOLDER.href, lockFileContents: lock, createPyodideModule, env: { PYTHONPATH: PACKAGES } });
  unpack(python.FS, new Uint8Array(await packages));
  python.pyimport("importlib").invalidate_caches();
  python.pyimport("representer.hosts.site.later").install(later, () => python.toPy(laterModules.now()));
  return python.pyimport("representer.hosts.site.session").begin();
}

onmessage = async (/** @type {MessageEvent<{ lock: string, cache: RequestCache }>} */ { data: { lock, cache } }) => {
  // Held for as long as this worker lives, so that the page learns of its death.
  await new Promise((held) => navigator.locks?.request(lock, () => new Promise(() => held(true))).catch(held) ?? held(false));
  const answer = await start(cache).catch(failure("crash"));
  onmessage = ({ data }) => {
    try {
      tell({ frame: answer(data) });
      laterModules.prefetch();
    } catch (error) {
      failure("crash")(error);
    }
  };
  tell({ ready: true });
};
