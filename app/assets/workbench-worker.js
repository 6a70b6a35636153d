// Runs the engine for the profile editor, off the page's thread.
// The first message is the compiled WASM; each later one is a job, answered in order.

/** @typedef {{ default: (options: object) => Promise<unknown>, work: (job: string) => string }} Wasm */

/** @type {(module: WebAssembly.Module) => Promise<Wasm>} */
const start = async (module) => {
  /** @type {Wasm} */
  const wasm = await import(new URL("countersign.js", import.meta.url).href);
  await wasm.default({ module_or_path: module });
  return wasm;
};

/** @type {Promise<Wasm> | undefined} */
let started;

self.addEventListener("message", async (/** @type {MessageEvent} */ { data }) => {
  if (!started) {
    started = start(data);
    return;
  }
  try {
    self.postMessage((await started).work(data));
  } catch (error) {
    console.warn("The editor's engine stopped:", error);
    self.postMessage(null);
  }
});

export {};
