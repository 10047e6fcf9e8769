import js from "@eslint/js";
import globals from "globals";

const FOUNDRY = ["canvas", "ChatMessage", "CONFIG", "CONST", "foundry", "game", "Hooks", "PIXI", "ui"];
const MARKUP = "Build elements with ui/dom.js, so that users' text stays text.";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["foundry-module/**"],
    rules: {
      "max-lines": ["error", 500],
      "no-restricted-syntax": [
        "error",
        { selector: "AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]", message: MARKUP },
        { selector: "CallExpression[callee.property.name='insertAdjacentHTML']", message: MARKUP },
      ],
    },
  },
  {
    // Only the bridge may touch Foundry.
    files: ["foundry-module/main.js", "foundry-module/bridge/**", "tests/**"],
    languageOptions: { globals: Object.fromEntries(FOUNDRY.map((name) => [name, "readonly"])) },
  },
];
