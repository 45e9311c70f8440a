// Streamlit sends this file with every frame, so it only finds the board's modules and hands over.
export default async function ({ data, parentElement, setStateValue }) {
  const here = location.pathname.replace(/\/$/, "");
  const own = `/${data.page}`;
  const root = (parentElement.appRoot ??= new URL(`${here.endsWith(own) ? here.slice(0, -own.length) : here}/`, location.origin));
  const { Board } = await import(new URL(`${data.routes.board}board.js`, root));
  const board = (parentElement.board ??= new Board(parentElement, root, data.routes));
  board.receive(JSON.parse(data.frame), (request) => setStateValue("request", request));
  return () => parentElement.isConnected || board.close();
}
