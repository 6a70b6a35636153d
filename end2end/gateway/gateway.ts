// The real gateway, with the official SDK's client in front of it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { type CallToolResult, Client, type ClientCapabilities, type ClientOptions, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, Countersign, scratchFolder } from "../hosts/server.ts";

export const PREVIOUS = "2025-11-25";
export const CURRENT = "2026-07-28";
export const REVISIONS = [PREVIOUS, CURRENT] as const;
export const TRANSPORTS = ["stdio", "http"] as const;
export const CLI = join(BIN, "countersign");
export const FILESYSTEM = join(import.meta.dirname, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
export const NOTES = join(import.meta.dirname, "notes-server.ts");
export const SHELF = join(import.meta.dirname, "shelf-server.ts");
export const RAW = join(import.meta.dirname, "raw-server.ts");
/** Long enough for a machine under heavy load. */
export const PATIENT = { timeout: 180_000 };

export type Options = {
  revision: (typeof REVISIONS)[number];
  transport?: (typeof TRANSPORTS)[number];
  /** The arguments after `countersign mcp`. */
  args: string[];
  capabilities?: ClientCapabilities;
  extensions?: ClientOptions["extensions"];
  /** Sets the client's handlers before it connects. */
  prepare?: (client: Client) => void;
};

/** A Countersign server with one agent, a project folder, and the processes started for them. */
export class Rig {
  readonly folder = scratchFolder();
  readonly server: Countersign;
  readonly env: Record<string, string>;
  #closers: (() => Promise<void>)[] = [];

  private constructor(server: Countersign, token: string) {
    this.server = server;
    this.env = { HOME: this.folder, COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: token };
  }

  static async start(profile: string): Promise<Rig> {
    const server = await Countersign.start();
    await server.putProfile("gateway", profile);
    return new Rig(server, await server.addAgent("gateway", "gateway"));
  }

  async connect({ transport = "stdio", args, ...options }: Options): Promise<Client> {
    return this.#open(
      options,
      transport === "stdio"
        ? new StdioClientTransport({ command: CLI, args: ["mcp", ...args], env: this.env, cwd: this.folder, stderr: "ignore" })
        : new StreamableHTTPClientTransport(await this.listen(CLI, ["mcp", "--listen", "127.0.0.1:0", ...args])),
    );
  }

  /** Connects to a team's gateway. */
  join(url: URL, token: string, options: Omit<Options, "args">): Promise<Client> {
    return this.#open(options, new StreamableHTTPClientTransport(url, { requestInit: { headers: { authorization: `Bearer ${token}` } } }));
  }

  async #open({ revision, capabilities = {}, extensions = [], prepare }: Omit<Options, "args">, transport: Transport): Promise<Client> {
    const mode = revision === CURRENT ? { pin: CURRENT } : "legacy";
    const client = new Client({ name: "test-client", version: "1" }, { capabilities, extensions, versionNegotiation: { mode } });
    prepare?.(client);
    this.#closers.push(() => client.close());
    await client.connect(transport, PATIENT);
    return client;
  }

  /** Starts a program, and gives the address that it says on stderr it listens on. */
  async listen(program: string, args: string[], env = this.env): Promise<URL> {
    const child = spawn(program, args, { env, cwd: this.folder, stdio: ["ignore", "ignore", "pipe"] });
    const exited = once(child, "exit");
    this.#closers.push(async () => void (child.kill(), await exited));
    for await (const line of createInterface(child.stderr)) {
      const url = /listening on (\S+)/.exec(line)?.[1];
      if (!url) continue;
      child.stderr.resume();
      return new URL(url);
    }
    throw new Error(`${program} did not start`);
  }

  /** Waits for an approval, and answers it. */
  async answer(answer: object): Promise<string> {
    const { id } = await this.server.pending();
    await this.server.answer(id, answer);
    return id;
  }

  async status(approval: string): Promise<string> {
    return (await this.server.request<{ status: string }>("GET", `/v1/approvals/${approval}`)).status;
  }

  /** Closes every client and program, the latest first. */
  async disconnect(): Promise<void> {
    for (const close of this.#closers.splice(0).reverse()) await close();
  }

  async stop(): Promise<void> {
    await this.disconnect();
    await this.server.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function text(result: CallToolResult): string {
  return result.content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
}

export async function toolNames(client: Client): Promise<string[]> {
  return (await client.listTools(undefined, PATIENT)).tools.map(({ name }) => name);
}

export function assertRefused(result: CallToolResult, reason: RegExp): void {
  assert.match(text(result), reason);
  assert.equal(result.isError, true);
}

export async function eventually(holds: () => boolean | Promise<boolean>): Promise<void> {
  for (const end = Date.now() + PATIENT.timeout; !(await holds()); await pause(50)) {
    assert.ok(Date.now() < end, `never came true: ${holds}`);
  }
}
