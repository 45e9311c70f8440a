// @ts-check
// The browser's two kinds of storage. It may refuse either, as in a sandboxed frame.

/** @param {"localStorage" | "sessionStorage"} kind @returns {Storage | null} */
export function webStorage(kind) {
  try {
    return globalThis[kind] ?? null;
  } catch {
    return null;
  }
}
