// The real server on a scratch database, and a way to run programs beside it.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

/** The folder that holds `countersign` and `countersign-server`. */
export const BIN = resolve(process.env.COUNTERSIGN_BIN ?? join(import.meta.dirname, "../../target/debug"));

export type Finished = { code: number | null; stdout: string; stderr: string };
export type Approval = { id: string; event: { tool?: string; arguments?: unknown } };
type RunOptions = { cwd?: string; env?: Record<string, string>; input?: string };

export function scratchFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), "countersign-")));
}

/** Runs a program to its end, with no environment but `env`. */
export async function run(program: string, args: string[], options: RunOptions = {}): Promise<Finished> {
  const stdin = options.input === undefined ? "ignore" : "pipe";
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: options.env ?? {},
    stdio: [stdin, "pipe", "pipe"],
    timeout: 300_000,
  });
  const output = { stdout: "", stderr: "" };
  child.stdout?.on("data", (chunk: Buffer) => (output.stdout += chunk.toString()));
  child.stderr?.on("data", (chunk: Buffer) => (output.stderr += chunk.toString()));
  child.stdin?.end(options.input);
  const [code] = (await once(child, "close")) as [number | null];
  return { code, ...output };
}

async function serve(folder: string, address: string): Promise<{ url: string; child: ChildProcess }> {
  const args = ["serve", "--listen", address, "--database", `sqlite://${folder}/test.db`];
  const child = spawn(join(BIN, "countersign-server"), args, { stdio: ["ignore", "pipe", "ignore"] });
  for await (const line of createInterface(child.stdout)) {
    const url = /listening on (\S+)/.exec(line)?.[1];
    if (url) return { url, child };
  }
  throw new Error("the server did not start");
}

export class Countersign {
  readonly url: string;
  readonly adminToken: string;
  #process: ChildProcess;
  readonly #folder: string;

  private constructor(url: string, adminToken: string, process: ChildProcess, folder: string) {
    this.url = url;
    this.adminToken = adminToken;
    this.#process = process;
    this.#folder = folder;
  }

  static async start(): Promise<Countersign> {
    const folder = scratchFolder();
    const program = join(BIN, "countersign-server");
    const database = ["--database", `sqlite://${folder}/test.db`];
    const addAdmin = ["user", "add", "admin", "--role", "admin", "--print-token", ...database];
    const added = await run(program, addAdmin, { input: "a long password\n" });
    if (added.code !== 0) throw new Error(added.stderr);
    const token = added.stdout.trim().split("\n").at(-1) ?? "";
    const { url, child } = await serve(folder, "127.0.0.1:0");
    return new Countersign(url, token, child, folder);
  }

  /** Kills the server, and starts it at the same address after `meanwhile`. */
  async restart(meanwhile: () => Promise<void>): Promise<void> {
    this.#process.kill("SIGKILL");
    await once(this.#process, "exit");
    await meanwhile();
    this.#process = (await serve(this.#folder, new URL(this.url).host)).child;
  }

  /** A request as the admin, which must succeed. A string is sent as YAML. */
  async request<T>(method: string, path: string, body?: object | string): Promise<T> {
    const isText = typeof body === "string";
    const response = await fetch(this.url + path, {
      method,
      headers: {
        authorization: `Bearer ${this.adminToken}`,
        "content-type": isText ? "application/yaml" : "application/json",
      },
      body: isText ? body : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return JSON.parse(text || "null") as T;
  }

  async putProfile(id: string, text: string): Promise<void> {
    await this.request("PUT", `/v1/profiles/${id}`, text);
  }

  /** Gives the new agent's token. */
  async addAgent(name: string, profile: string): Promise<string> {
    return (await this.request<{ token: string }>("POST", "/v1/agents", { name, profile })).token;
  }

  /** Waits for an approval to be pending. */
  async pending(): Promise<Approval> {
    for (const end = Date.now() + 180_000; Date.now() < end; await pause(50)) {
      const page = await this.request<{ items: Approval[] }>("GET", "/v1/approvals?status=pending");
      if (page.items[0]) return page.items[0];
    }
    throw new Error("no approval came");
  }

  async answer(id: string, answer: object): Promise<void> {
    await this.request("POST", `/v1/approvals/${id}/answer`, answer);
  }

  async stop(): Promise<void> {
    if (this.#process.exitCode === null && this.#process.signalCode === null) {
      this.#process.kill("SIGKILL");
      await once(this.#process, "exit");
    }
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
