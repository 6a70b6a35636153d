// The session that calls belong to.

import { AsyncLocalStorage } from "node:async_hooks";

const current = new AsyncLocalStorage<string | undefined>();

/** Puts the calls that `work` makes, however late, in the session `name`. */
export function withSession<T>(name: string | undefined, work: () => T): T {
  return current.run(name, work);
}

export function currentSession(): string | undefined {
  return current.getStore();
}
