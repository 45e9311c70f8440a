// @ts-check
// Keys that work anywhere on the page, unless a dialog is open or a box is being typed in.
/** @import { Board } from "../board.js" */

/** @param {Board} board */
export function listenToShortcuts(board) {
  document.addEventListener("keydown", (event) => {
    if (board.dialog.node.open) return;
    if (event.key === "Escape" && board.gesture) board.finish(false);
    const typing = event.target instanceof Element && event.target.matches("input[type=text], textarea");
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || typing || !["z", "y"].includes(key)) return;
    event.preventDefault();
    board.send({ type: key === "z" && !event.shiftKey ? "undo" : "redo" });
  });
}
