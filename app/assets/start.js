// Loads the WASM and hydrates the page. If it does not arrive, the plain forms still work.

/** @typedef {{ default: () => Promise<unknown>, hydrate: () => void }} Bindings */

/** @type {(url: string) => Promise<Bindings>} */
const load = (url) => import(url);

const FRAGMENT_KEY = "countersign/fragment";

/** What follows a link's `#` must reach no server, so it waits in the tab while its reader signs in. */
function carryFragmentOverSignIn() {
  if (location.pathname === "/sign-in") {
    const next = new URLSearchParams(location.search).get("next");
    if (next && location.hash) sessionStorage.setItem(FRAGMENT_KEY, next + location.hash);
    return;
  }
  const address = sessionStorage.getItem(FRAGMENT_KEY);
  if (address?.startsWith(`${location.pathname}${location.search}#`)) {
    sessionStorage.removeItem(FRAGMENT_KEY);
    if (!location.hash) history.replaceState(history.state, "", address);
  }
}

try {
  carryFragmentOverSignIn();
} catch (error) {
  console.warn("This browser keeps nothing for the tab:", error);
}

const bundle = new URL(import.meta.url).searchParams.has("editor") ? "editor" : "console";

try {
  const bindings = await load(new URL(`${bundle}.js`, import.meta.url).href);
  await bindings.default();
  bindings.hydrate();
} catch (error) {
  // Leaving the page while it loads ends up here too.
  console.warn("The console's WASM did not load:", error);
}

export {};
