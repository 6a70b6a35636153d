// Loads the WASM and hydrates the page. If it does not arrive, the plain forms still work.

/** @typedef {{ default: (options: { module_or_path: URL }) => Promise<unknown>, hydrate: () => void }} Bindings */

/** @type {(url: string) => Promise<Bindings>} */
const load = (url) => import(url);

try {
  const bindings = await load(new URL("countersign.js", import.meta.url).href);
  await bindings.default({ module_or_path: new URL("countersign_bg.wasm", import.meta.url) });
  bindings.hydrate();
} catch (error) {
  // Leaving the page while it loads ends up here too.
  console.warn("The console's WASM did not load:", error);
}

export {};
