// @ts-check
// Starts the board against Python in a worker, and shows the page's opening picture meanwhile.
/** @import { Connect, Connection } from "../../board/transport/channel.js" */
/** @import { Opening } from "./opening.js" */
import { Board } from "../../board/board.js";
import { Tab } from "../../board/transport/tab.js";
import { byWorker } from "./connection.js";
import { holdBuild, keepOffline } from "./offline.js";
import { isFor } from "./opening.js";
import { Status } from "./status.js";

const root = new URL(document.body.dataset.root ?? "./", location.href);
const line = /** @type {HTMLElement} */ (document.getElementById("status"));
/** @type {Opening} */
const opening = JSON.parse(document.getElementById("opening")?.textContent ?? "");
const status = new Status(line);
const tab = new Tab(root, { isStatic: true });
/** @type {Connection | undefined} */
let connection;
let live = false;
/** Whether the worker that is now running has shown where the tab is. */
let resumed = false;

/** @type {Connect} */
async function connect(onFrame, onClose) {
  // The page has already said that this browser cannot run Python.
  if (!connection && line.className === "trouble") return new Promise(() => {});
  resumed = false;
  connection = await byWorker(status)(
    (frame) => {
      onFrame(frame);
      // Only now, so that nothing competes with what the first fit needs.
      if (!live) keepOffline(root);
      board.node.toggleAttribute("data-started", true);
      live = resumed = true;
    },
    () => {
      onClose();
      // Python takes seconds to start, so the next one does not wait to be needed.
      if (board.channel.idle) board.send({ type: "continue" });
    },
  );
  return connection;
}

const board = new Board(document.body, tab, connect, new URL("../../board/vendor/plotly.min.js", import.meta.url));
board.node.append(line);
holdBuild(root);
// A browser looks the icon up again whenever the address changes, as from / to /studio/.
for (const icon of document.querySelectorAll("link[rel=icon]")) icon.setAttribute("href", /** @type {HTMLLinkElement} */ (icon).href);
if (isFor(opening, tab.resume())) board.receive(opening.frame, true);
else board.menu.update(opening.frame.menu ?? []);

// Python cannot be interrupted, so it starts again: without the last change or, if the link itself is slow, without that.
status.onStop = () => {
  if (!resumed) return location.assign(tab.address(tab.resume().page, ""));
  board.finish(false);
  board.channel.restart({ type: "continue" });
  connection?.close();
};
