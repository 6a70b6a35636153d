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

// The server draws the charts and reads the dates, so it has to know the reader's zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const cookie = `countersign_zone=${zone}`;
const isTold = () => document.cookie.split("; ").includes(cookie);
if (!isTold()) {
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  const drawnFor = document.querySelector("[data-zone]")?.getAttribute("data-zone") ?? zone;
  if (drawnFor !== zone && isTold()) location.reload();
}

try {
  const bindings = await load(new URL(`${bundle}.js`, import.meta.url).href);
  await bindings.default();
  bindings.hydrate();
} catch (error) {
  // Leaving the page while it loads ends up here too.
  console.warn("The console's WASM did not load:", error);
}

export {};
