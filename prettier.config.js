/** Files from before there was a formatter. One leaves this list when it is next rewritten: then run `npm run format`. */
const UNFORMATTED = [
  "eslint.config.js",
  "board/board.js",
  "board/controls/{blocks,controls,dialog,downloads,editor,files,lesson,linked-table,menu,pictures,scrollers,slider,toolbar}.js",
  "board/input/{gesture,keyboard,numbers,pointer,shortcuts,touch,typing}.js",
  "board/render/{canvas,cell,dom,highlight,icons,layout,painter,plotly,scene,theme,typeset}.js",
  "board/styles/{app,board,controls,course,lab,lesson,panels,phones,scrolling,typeset}.css",
  "board/transport/{patches,progress,storage,tab}.js",
  "hosts/notebook/cell.css",
  "hosts/notebook/{main,theme,widget}.js",
  "hosts/site/builder/service-worker.js",
  "hosts/site/{connection,main,offline,opening,status,worker}.js",
  "hosts/site/status.css",
  "hosts/streamlit/{main,reruns,socket}.js",
  "tests/board/{channel,gesture,numbers,slider,storage}.test.js",
  "tests/lint/compat.test.js",
  "tools/compat/{css,eslint.config,javascript,support,types}.js",
];

export default { printWidth: 140, overrides: [{ files: UNFORMATTED, options: { requirePragma: true } }] };
