import js from "@eslint/js";
import globals from "globals";

const RAW_HTML = "Names must stay text: build elements with html`...`.";

export default [
  { ignores: ["*", "!service/", "service/*", "!service/page/", "service/page/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-globals": [
        "error",
        "event",
        "name",
        "open",
        "close",
        "status",
        "screen",
        "top",
        "length",
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: RAW_HTML,
        })),
        { object: "crypto", property: "randomUUID", message: "Phones on plain http do not have it." },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "TemplateElement[value.raw=/dangerouslySetInnerHTML/]", message: RAW_HTML },
      ],
    },
  },
];
