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

const cache = /** @type {RequestCache} */ (self.name);
/** The page listens once it has named a lock. That is held for as long as this worker lives, so that the page learns of its death. */
const listening = new Promise((held) => {
  onmessage = ({ data: { lock } }) => navigator.locks?.request(lock, () => new Promise(() => held(true))).catch(held) ?? held(false);
});

/** @param {Message} message */
const tell = (message) => listening.then(() => postMessage(message));

/** A handler for an error, after which this worker is of no more use. @param {Cause} cause */
const failure = (cause) => (/** @type {unknown} */ error) => {
  console.warn(error);
  tell({ failed: cause });
  return /** @type {Promise<never>} */ (new Promise(() => {}));
};

/** A file's bytes as they arrive. @param {string} name @param {(bytes: number) => void} count */
async function download(name, count = () => {}) {
  const watch = () => setTimeout(failure("download"), STALLED_MS, `${name} has stalled`);
  let timer = watch();
  const response = await network(new URL(name, FOLDER), { cache, priority: "low" }); // the opening picture goes first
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

/** Starts every download. Each promise gives a whole file, checked by its gzip checksum. */
async function downloads() {
  const scripts = Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, FOLDER).href).catch(failure("download"))));
  const { bytes: total, lock, later } = await new Response(await download("about.json")).json();
  let downloaded = 0;
  const count = (/** @type {number} */ bytes) => tell({ downloaded: (downloaded += bytes), total });
  const [interpreter, stdlib, packages] = ["interpreter", "stdlib", "packages"].map((name) =>
    download(`${name}.bin`, count)
      .then((stream) => new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
      .catch(failure("download")),
  );
  const compiled = interpreter.then((bytes) => WebAssembly.compile(bytes)).catch(failure("browser"));
  const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
  return { lock, later, compiled, stdlib, packages, loadPyodide, createPyodideModule };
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

/** @returns {Promise<(request: string) => string>} */
async function start() {
  const { lock, later, compiled, stdlib, packages, loadPyodide, createPyodideModule } = await downloads().catch(failure("download"));
  // Pyodide asks for these two by address. From here on, it can fetch nothing else.
  self.fetch = async (url) => new Response(String(url).endsWith("python_stdlib.zip") ? await stdlib : null);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    // If the browser cannot start it, Pyodide only logs that, and waits for ever.
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(failure("browser")) };
  };

  const python = await loadPyodide({ indexURL: FOLDER.href, lockFileContents: lock, createPyodideModule, env: { PYTHONPATH: PACKAGES } });
  unpack(python.FS, new Uint8Array(await packages));
  python.pyimport("gc").disable(); // nothing that is imported is garbage
  python.pyimport("importlib").invalidate_caches();
  python.pyimport("representer.hosts.site.later").install(later, () => python.toPy(laterModules.now()));
  return python.pyimport("representer.hosts.site.session").begin();
}

Promise.all([start().catch(failure("crash")), listening]).then(([answer]) => {
  onmessage = ({ data }) => {
    try {
      tell({ frame: answer(data) });
      laterModules.prefetch();
    } catch (error) {
      failure("crash")(error);
    }
  };
  tell({ ready: true });
});
