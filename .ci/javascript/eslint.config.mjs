// The patterns are relative to the project's root, from which ESLint is run with `--config`.

import js from "@eslint/js";
import globals from "globals";

export default [
  {
    ...js.configs.recommended,
    files: ["spec/examples/*/*.mjs", "tests/*/*/*.{cjs,mjs}", "bench/playground/all_pairs.cjs"],
    // Node.js 18 has all the syntax of 2022. A CommonJS file gets `require` from its extension.
    languageOptions: { ecmaVersion: 2022, globals: globals.nodeBuiltin },
  },
];
