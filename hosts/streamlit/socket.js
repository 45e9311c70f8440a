// @ts-check
// A connection on the server's own WebSocket.
/** @import { Connect } from "../../board/transport/channel.js" */

const OPEN_MS = 4000;

/** Why the server turned a visit away, if it did. @param {number} code */
export const refusal = (code) => (code === 1013 ? "The server has as many visitors as it can take. This page keeps trying." : undefined);

/** @param {URL} root @returns {Connect} */
export const bySocket = (root) => (onFrame, onClose) =>
  new Promise((resolve, reject) => {
    const socket = new WebSocket(new URL("socket", root).href.replace(/^http/, "ws"));
    const timer = setTimeout(() => socket.close(), OPEN_MS);

    /** A dead socket takes long to admit that it is closed, so this does not wait for it. @param {number} [code] */
    function close(code = 0) {
      if (!socket.onmessage) return;
      socket.onmessage = null;
      socket.close();
      onClose(refusal(code));
    }

    socket.onclose = () => reject(new Error("The socket did not open"));
    socket.onopen = () => {
      clearTimeout(timer);
      socket.onmessage = ({ data }) => onFrame(JSON.parse(data));
      socket.onclose = ({ code }) => close(code);
      resolve({ send: (request) => socket.send(JSON.stringify(request)), close: () => close() });
    };
  });
