// @ts-check
// A connection to the visit in a worker of this page's own.
/** @import { Connect, Connection } from "../../board/transport/channel.js" */
/** @import { Status } from "./status.js" */
/** @import { Cause, Message } from "./worker.js" */
import { spawn, USUAL_CACHE, waiting } from "./spawn.js";

/**
 * Starts one worker. If that fails, the promise is rejected with the `Cause`.
 * @param {Status} status @param {RequestCache} cache @param {Parameters<Connect>} listeners @returns {Promise<Connection>}
 */
const start = (status, cache, ...[onFrame, onClose]) =>
  new Promise((resolve, reject) => {
    const { worker, broken } = waiting.pop() ?? spawn(cache);
    const lock = `representer worker ${Math.random()}`;
    let ready = false;
    let watched = false;
    let unanswered = 0;

    /** @param {Cause} cause */
    function end(cause) {
      if (!worker.onmessage) return;
      worker.onmessage = null;
      worker.terminate();
      if (ready) onClose();
      else reject(cause);
    }

    /** @type {Connection} */
    const connection = {
      close: () => end("crash"),
      send(request) {
        if (!unanswered++) status.working();
        worker.postMessage(JSON.stringify(request));
      },
    };

    broken.then(() => end(watched ? "crash" : "download"));
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      // A worker can die with no word. Its lock is then free.
      if (!watched) navigator.locks?.request(lock, () => end("crash")).catch(console.warn);
      watched = true;
      if ("failed" in data) end(data.failed);
      else if ("downloaded" in data) status.downloading(data.downloaded, data.total);
      else if ("ready" in data) {
        ready = true;
        resolve(connection);
      } else {
        status.done();
        if (--unanswered) status.working();
        onFrame(JSON.parse(data.frame));
      }
    };
    worker.postMessage({ lock });
  });

/** It never gives up, so that what the visitor has done meanwhile stays in the channel. @param {Status} status @returns {Connect} */
export const byWorker = (status) => async (onFrame, onClose) => {
  /** @type {RequestCache} */
  let cache = USUAL_CACHE;
  for (;;) {
    status.loading();
    try {
      return await start(status, cache, onFrame, onClose);
    } catch (cause) {
      await status.failed(typeof cause === "string" ? /** @type {Cause} */ (cause) : "browser");
      cache = "reload"; // a copy has been found wanting
    }
  }
};
