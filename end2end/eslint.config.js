// Run from the repository's root, so that it reaches the console's browser scripts too.
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["end2end/{test-results,playwright-report}/", "**/.venv/", "**/venv/", "sdk/typescript/{dist,tests/snippets}/"] },
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
  { files: ["sdk/typescript/src/*.ts"], languageOptions: { parserOptions: { project: "../sdk/typescript/tsconfig.build.json" } } },
  // These have dependencies and a type check of their own.
  {
    files: ["end2end/{hosts,gateway,oidc,contract}/**/*.{js,ts}", "sdk/typescript/tests/*.ts"],
    extends: [typescript.configs.disableTypeChecked],
  },
);
