// @ts-check
// Has the service worker keep this build. A browser allows that only on https, or on this computer.

const VERSION = new URL("../..", import.meta.url).pathname.split("/").at(-2);
const REMIND_MS = 5000;

/** Until this tab closes, its build is not dropped for a newer one. @param {URL} root */
export function holdBuild(root) {
  navigator.locks?.request(`representer ${root.pathname} ${VERSION}`, { mode: "shared" }, () => new Promise(() => {})).catch(console.warn);
}

/** @param {URL} root */
export async function keepOffline(root) {
  try {
    const registration = await navigator.serviceWorker?.register(new URL("service-worker.js", root), { updateViaCache: "none" });
    registration?.active?.postMessage("drop old builds");
    // Chromium leaves a new build waiting if the old one was serving a file when it first asked to take over.
    setInterval(() => registration?.waiting?.postMessage("take over"), REMIND_MS);
    await registration?.update();
  } catch (error) {
    console.warn(error); // as when offline, or in a frame that may store nothing. The site still works.
  }
}
