import js from "@eslint/js";
import globals from "globals";

/** Modules from before the JavaScript was checked. One leaves this list when it is next rewritten. */
const UNCHECKED = [
  "board/controls/{pictures,toolbar}.js",
  "board/input/{keyboard,pointer}.js",
  "board/render/{canvas,cell,dom,highlight,icons,plotly,scene}.js",
];

export default [
  { ignores: [".venv/", "build/", "site/", "typings/", ...UNCHECKED] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
