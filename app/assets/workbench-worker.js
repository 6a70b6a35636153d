// Runs the engine for the profile editor, off the page's thread.
// The first message is the compiled WASM; each later one is a job, answered in order.

/** @typedef {{ default: (options: object) => Promise<unknown>, work: (job: string) => string }} Engine */

/** @type {(url: string) => Promise<Engine>} */
const load = (url) => import(url);

/** @type {(module: WebAssembly.Module) => Promise<Engine>} */
const start = async (module) => {
  const engine = await load(new URL("countersign.js", import.meta.url).href);
  await engine.default({ module_or_path: module });
  return engine;
};

/** @type {Promise<Engine> | undefined} */
let started;

/** @type {(job: string) => Promise<void>} */
const answer = async (job) => {
  try {
    self.postMessage((await started)?.work(job));
  } catch (error) {
    console.warn("The editor's engine stopped:", error);
    self.postMessage(null);
  }
};

self.addEventListener("message", (/** @type {MessageEvent<string | WebAssembly.Module>} */ { data }) => {
  if (typeof data === "string") void answer(data);
  else started = start(data);
});

export {};
