// @ts-check
// Views that the visit has worked out ahead, one for each stop of a slider. Scrubbing paints them with no round trip.
/** @import { Event, Prefetched, View } from "../protocol.js" */
import { completed } from "./views.js";

export class PrefetchedViews {
  /** @type {Map<number, View>} */
  #views = new Map();
  /** @type {Prefetched | null} */
  #latest = null;
  /** The stop being shown in place of the latest frame, until the visit has caught up with it. */
  #showing = /** @type {{ view: View, released: boolean } | null} */ (null);

  /** @param {Prefetched | null} prefetched @param {View} view The frame's own. */
  collect(prefetched, view) {
    if (prefetched?.id !== this.#latest?.id) this.#views.clear();
    this.#latest = prefetched;
    for (const [value, stop] of prefetched?.views ?? []) this.#views.set(value, completed(stop, view));
  }

  /** Notes an event, and says whether a view here stands in for the visit's answer. @param {Event} event */
  answers(event) {
    const ours = event.type === "set" && event.name === this.#latest?.name;
    const view = ours && this.#views.get(Number(event.value));
    this.#showing = view ? { view, released: !event.live } : null;
    return Boolean(view && event.live);
  }

  /** The view to show in place of the latest frame's, if any. @param {(name: string) => boolean} pending */
  current(pending) {
    if (this.#showing?.released && !pending(this.#latest?.name ?? "")) this.#showing = null;
    return this.#showing?.view;
  }
}
