// @ts-check
// Files that the visit has written for the visitor to keep.
/** @import { Download } from "../protocol.js" */
import { save } from "./pictures.js";

/** A saved web page holds this, so that plotly.js need not pass through the visit. */
const PLOTLY_TAG = '<script src="plotly.min.js"></script>';

/** @param {Download} file @param {URL} plotlyUrl */
export async function download({ name, text }, plotlyUrl) {
  if (!name.endsWith(".html")) return save(name, text);
  const response = await fetch(plotlyUrl);
  if (!response.ok) throw new Error(`Could not load ${plotlyUrl}`);
  const library = (await response.text()).replaceAll("</script", "<\\/script");
  save(name, text.replace(PLOTLY_TAG, () => `<script>${library}</script>`));
}
