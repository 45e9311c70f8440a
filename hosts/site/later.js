// @ts-check
// The download of the Python modules that no page needs in order to open: see later.py.

export class LaterModules {
  #url;
  #fetch;
  /** @type {ArrayBuffer | undefined} */
  #bytes;
  /** @type {AbortController | undefined} */
  #prefetching;

  /** @param {URL} url @param {typeof fetch} network */
  constructor(url, network) {
    this.#url = url;
    this.#fetch = network;
  }

  /** Downloads them in the background, once. */
  async prefetch() {
    if (this.#prefetching) return;
    this.#prefetching = new AbortController();
    try {
      const response = await this.#fetch(this.#url, { cache: "force-cache", signal: this.#prefetching.signal });
      if (response.ok) this.#bytes = await response.arrayBuffer();
    } catch {
      // `now` tries again, if they are ever needed.
    }
  }

  /** An import cannot wait for a promise, so this blocks the worker if it must. It gives no bytes if the download fails. */
  now() {
    const bytes = this.#bytes ?? this.#download();
    this.#bytes = undefined; // so that a damaged copy is not given twice
    return new Uint8Array(bytes);
  }

  /** @returns {ArrayBuffer} */
  #download() {
    this.#prefetching ??= new AbortController();
    this.#prefetching.abort(); // the browser would make this request wait for that one, which waits for this worker
    const request = new XMLHttpRequest();
    request.open("GET", this.#url, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      return new ArrayBuffer(0);
    }
    return request.response;
  }
}
