// @ts-check
// The line that says what Python is doing: loading, working on something long, or in trouble.
/** @import { Cause } from "./worker.js" */

const WORKING_AFTER_MS = 600;
const STOP_AFTER_MS = 5000;
/** @type {Record<Cause, [string, string]>} */
const TROUBLE = {
  download: ["Python, which does the fitting, could not be downloaded. Check your connection.", "Try again"],
  replaced: ["A file could not be downloaded, perhaps because this site has just been updated.", "Reload"],
  browser: ["This browser is too old to run Python, or is short of memory. Open the same link in an up-to-date Chrome, Edge, Firefox or Safari.", "Try again"],
  crash: ["Python could not start, perhaps for lack of memory. Close other tabs, or use another browser.", "Try again"],
};

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export class Status {
  /** Abandons the work under way. */
  onStop = () => {};
  #hasRun = false;
  /** @type {number[]} */
  #timers = [];
  #node;
  #words;
  #bar;
  #button;

  /** @param {HTMLElement} node As in builder/body.html. */
  constructor(node) {
    this.#node = node;
    [this.#words, this.#bar, this.#button] = /** @type {[HTMLElement, HTMLProgressElement, HTMLElement]} */ (/** @type {unknown} */ (node.children));
  }

  loading() {
    this.#clearTimers();
    this.#show(this.#hasRun ? "Starting Python again. Your work is kept." : "Loading Python. Your changes will show once it is ready.");
  }

  /** @param {number} done @param {number} total */
  downloading(done, total) {
    // The words stay as they are, or a screen reader would read out every step.
    if (done < total) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
    this.#bar.title = `${megabytes(done)} of ${megabytes(total)} MB`;
  }

  working() {
    const words = "Working out the fit…";
    const offerStop = () => this.#show(`${words} Fewer points would be quicker.`, "Stop", this.onStop);
    this.#timers = [setTimeout(() => this.#show(words), WORKING_AFTER_MS), setTimeout(offerStop, STOP_AFTER_MS)];
  }

  done() {
    this.#clearTimers();
    this.#hasRun = true;
    this.#node.hidden = true;
  }

  /** Resolves when it is time to try again. @param {Cause} cause */
  failed(cause) {
    const [sentence, remedy] = TROUBLE[cause];
    return new Promise((retry) => {
      this.#show(sentence, remedy, cause === "replaced" ? () => location.reload() : () => retry(true), true);
      addEventListener("online", retry, { once: true });
    });
  }

  #clearTimers() {
    this.#timers.splice(0).forEach(clearTimeout);
  }

  /** @param {string} sentence @param {string} [action] @param {(() => void) | null} [press] */
  #show(sentence, action = "", press = null, trouble = false) {
    this.#node.hidden = false;
    this.#node.className = trouble ? "trouble" : "";
    this.#words.setAttribute("role", trouble ? "alert" : "status");
    this.#words.textContent = sentence;
    this.#bar.removeAttribute("value");
    this.#bar.removeAttribute("title");
    this.#button.textContent = action;
    this.#button.onclick = press;
  }
}
