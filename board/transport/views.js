// @ts-check
// A view leaves out the large parts that have not changed. This puts them back.
/** @import { View } from "../protocol.js" */

/** @param {View} view @param {View | undefined} before @returns {View} */
export function completed(view, before) {
  const figures = new Map(before?.cells.map((cell) => [cell.name, cell.kind === "panel" ? cell.figure : null]));
  return {
    ...view,
    side: view.side ?? before?.side ?? [],
    below: view.below ?? before?.below ?? [],
    cells: view.cells.map((cell) => (cell.kind === "panel" && !cell.figure ? { ...cell, figure: figures.get(cell.name) ?? null } : cell)),
  };
}
