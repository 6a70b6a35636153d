import { test as base, type BrowserContext, type BrowserContextOptions, expect, type Page } from "@playwright/test";

import { PASSWORD, Server } from "./server";

/** What a browser logged or fetched that it should not have. */
export class Faults {
  readonly seen: string[] = [];
  private readonly tolerated: RegExp[] = [];

  /** For a test that causes this error on purpose. */
  tolerate(pattern: RegExp): void {
    this.tolerated.push(pattern);
  }

  watch(context: BrowserContext): void {
    const note = (fault: string): void => {
      if (!this.tolerated.some((pattern) => pattern.test(fault))) this.seen.push(fault);
    };
    context.on("console", (message) => {
      if (message.type() === "error") note(`${message.text()} (${message.location().url})`);
    });
    context.on("weberror", (error) => { note(error.error().stack ?? error.error().message); });
    context.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== "127.0.0.1") note(`Fetched ${request.url()}`);
    });
  }
}

interface Fixtures {
  /** Shared by the tests of one file, with an account `admin`. Each test starts with an empty queue. */
  server: Server;
  /** A page in a browser of its own, signed in as an existing account, or as nobody. */
  pageAs: (name: string | null, options?: BrowserContextOptions) => Promise<Page>;
  faults: Faults;
}

export const test = base.extend<Fixtures, { servers: Map<string, Server> }>({
  servers: [
    async ({}, use) => {
      const servers = new Map<string, Server>();
      await use(servers);
      for (const server of servers.values()) await server.dispose();
    },
    { scope: "worker" },
  ],

  server: async ({ servers }, use, { file }) => {
    let server = servers.get(file);
    if (!server) {
      for (const finished of servers.values()) await finished.dispose();
      server = new Server();
      servers.set(file, server);
      await server.addUser("admin", "admin");
      await server.start();
    }
    await server.api("POST", "/v1/approvals/cancel", {});
    await use(server);
  },

  faults: async ({}, use) => {
    const faults = new Faults();
    await use(faults);
    expect(faults.seen, "errors in the browser, or requests to another host").toEqual([]);
  },

  pageAs: async ({ browser, server, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (name, options) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      contexts.push(context);
      faults.watch(context);
      if (name !== null) {
        const data = { name, password: PASSWORD };
        await expect(await context.request.post("/v1/session", { data, headers: { origin: server.url } })).toBeOK();
      }
      return context.newPage();
    });
    for (const context of contexts) await context.close();
  },

  page: async ({ pageAs }, use) => {
    await use(await pageAs("admin"));
  },
});
