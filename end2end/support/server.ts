import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { Agent } from "./agent";
import { binary, request } from "./programs";

export const PASSWORD = "a long test password";
export type Role = "admin" | "reviewer" | "viewer" | "member";

/** The real server, on a database of its own. */
export class Server {
  url = "";
  /** The link that makes the first admin, while there is none. */
  setupUrl = "";
  readonly folder = mkdtempSync(join(tmpdir(), "countersign-"));
  private readonly database = `sqlite://${resolve(this.folder, "countersign.db")}`;
  private readonly tokens = new Map<string, string>();
  private process: ChildProcess | undefined;
  private agents = 0;

  /** Starts it on a free port, or again on the one that it had. */
  async start(): Promise<this> {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(binary("countersign-server"), ["serve", "--listen", address, "--database", this.database], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.process = child;
    let errors = "";
    child.stderr.on("data", (chunk: Buffer) => (errors = (errors + chunk.toString()).slice(-4000)));
    await new Promise<void>((ready, fail) => {
      child.on("error", fail).on("exit", () => { fail(new Error(`The server stopped: ${errors}`)); });
      createInterface(child.stdout).on("line", (line) => {
        this.url = /listening on (\S+)/.exec(line)?.[1] ?? this.url;
        this.setupUrl = /\S+\/setup\?token=\S+/.exec(line)?.[0] ?? this.setupUrl;
        if (line.includes(this.tokens.size > 0 ? "listening on" : "/setup?token=")) ready();
      });
    });
    return this;
  }

  async kill(): Promise<void> {
    const child = this.process;
    this.process = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Makes the account, with `PASSWORD`, unless it is there already. */
  addUser(name: string, role: Role, groups: string[] = []): Promise<void> {
    if (!this.tokens.has(name)) {
      const options = ["--role", role, "--database", this.database, ...groups.flatMap((group) => ["--group", group])];
      const output = execFileSync(binary("countersign-server"), ["user", "add", name, "--print-token", ...options], {
        cwd: this.folder,
        input: PASSWORD,
        encoding: "utf8",
        stdio: "pipe",
      });
      this.tokens.set(name, output.trim().split("\n").at(-1) ?? "");
    }
    return Promise.resolve();
  }

  /** Calls the API as a person. A string is sent as it is, anything else as JSON. */
  api<Answer = unknown>(method: string, path: string, body?: unknown, as = "admin"): Promise<Answer> {
    return request(method, this.url + path, this.tokens.get(as) ?? "", body);
  }

  async putProfile(id: string, text: string): Promise<void> {
    await this.api("PUT", `/v1/profiles/${id}`, text);
  }

  async addAgent(name: string, profile: string | null, owner?: string): Promise<Agent> {
    const { token } = await this.api<{ token: string }>("POST", "/v1/agents", { name, profile, owner });
    return new Agent(name, this.url, token);
  }

  /** An agent with a fresh name, and a profile of its own. */
  async agentWith(profileText: string, owner?: string): Promise<Agent> {
    const name = `agent-${++this.agents}`;
    await this.putProfile(name, profileText);
    return this.addAgent(name, name, owner);
  }
}
