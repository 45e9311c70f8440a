// @ts-check
// A connection through Streamlit's own page, kept in a hidden frame. reruns.py is the other end.
/** @import { Connect } from "../../board/transport/channel.js" */
import { refusal } from "./socket.js";

/** @typedef {{ visit?: string, answers?: number, frame?: string, refused?: number }} Relayed */

const OPEN_MS = 60_000;
const BLOCKED = "The server answers, but no live connection to it can be made. A proxy on the way may be blocking WebSockets.";

/** @param {URL} root @returns {Connect} */
export const byReruns = (root) => (onFrame, onClose) =>
  new Promise((resolve, reject) => {
    const frame = Object.assign(document.createElement("iframe"), { src: new URL("?_relay=1", root).href, title: "Connection", inert: true });
    frame.style.cssText = "position: fixed; top: 0; width: 1px; height: 1px; border: 0; opacity: 0; pointer-events: none";
    /** A rerun replaces one that is under way, so requests go one at a time. @type {string[]} */
    const queue = [];
    /** @type {string | undefined} */
    let visit;
    /** @type {(request: string) => void} */
    let post;
    let answers = 0;
    const timer = setTimeout(close, OPEN_MS);

    /** @param {number} [code] */
    function close(code = 0) {
      if (!frame.isConnected) return;
      clearTimeout(timer);
      frame.remove();
      if (visit) onClose(refusal(code));
      else reject(new Error(refusal(code) ?? BLOCKED));
    }

    /** @param {Relayed} data @param {typeof post} send */
    function relay(data, send) {
      if (data.refused || (visit && data.visit !== visit)) return close(data.refused);
      post = send;
      if (!visit) {
        visit = data.visit;
        clearTimeout(timer);
        resolve({ send: (request) => queue.push(JSON.stringify(request)) === 1 && post(queue[0]), close: () => close() });
      } else if (data.frame && data.answers !== answers) {
        answers++;
        queue.shift();
        if (queue.length) post(queue[0]);
        onFrame(JSON.parse(data.frame));
      }
    }

    document.body.append(Object.assign(frame, { relay }));
  });
