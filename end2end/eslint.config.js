// Run from the repository's root, so that it reaches the console's browser scripts too.
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  // These are packages of their own.
  { ignores: ["end2end/{hosts,gateway,oidc,test-results,playwright-report}/"] },
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
);
