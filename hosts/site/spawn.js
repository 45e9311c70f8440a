// @ts-check
// Starts a worker. A page runs this before its other scripts, so that Python loads while the board does.

/** It begins to download at once, and says nothing until it is sent a message. @param {RequestCache} cache */
export function spawn(cache) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: cache });
  return { worker, broken: new Promise((resolve) => (worker.onerror = resolve)) };
}

/** A file's address names its version, so any copy will do. */
export const USUAL_CACHE = "force-cache";
/** Holds the first worker until it is taken. A browser that is too old gets none. */
export const waiting = "WebAssembly" in window && "DecompressionStream" in window ? [spawn(USUAL_CACHE)] : [];
