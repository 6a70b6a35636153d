// Loads the WASM and hydrates the page. If it does not arrive, the plain forms still work.

/** @type {(url: string) => Promise<{ default: () => Promise<unknown>, hydrate: () => void }>} */
const load = (url) => import(url);

try {
  const wasm = await load(new URL("countersign.js", import.meta.url).href);
  await wasm.default();
  wasm.hydrate();
} catch (error) {
  // Leaving the page while it loads ends up here too.
  console.warn("The console's WASM did not load:", error);
}

export {};
