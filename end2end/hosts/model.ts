// A stand-in for the model, in each host's wire format. It asks for scripted shell commands, one a
// request, and then says "Done." Its requests show what a model would have been told.

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type StreamEvent = { type?: string } & Record<string, unknown>;
/** A command, or something to do while the host waits for the model before asking for the next. */
export type Step = string | (() => Promise<void>);

function anthropic(id: string, command?: string): StreamEvent[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = command
    ? [
        { type: "tool_use", id, name: "Bash", input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify({ command }) },
      ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: "Done." }];
  return [
    { type: "message_start", message: { id: `msg_${id}`, type: "message", role: "assistant", model: "stand-in", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: command ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openai(id: string, command?: string): StreamEvent[] {
  const item = command
    ? { type: "function_call", call_id: id, name: "exec_command", arguments: JSON.stringify({ cmd: command, login: false }) }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

function google(_id: string, command?: string): StreamEvent[] {
  const part = command ? { functionCall: { name: "run_shell_command", args: { command } } } : { text: "Done." };
  const usageMetadata = { promptTokenCount: 1, totalTokenCount: 2 };
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata }];
}

const FORMATS = [
  [/^\/v1\/messages(\?|$)/, anthropic],
  [/^\/v1\/responses$/, openai],
  [/:streamGenerateContent/, google],
] as const;

export class Model {
  steps: Step[] = [];
  requests: string[] = [];
  /** How often it has said "Done." */
  finishes = 0;
  #calls = 0;
  readonly #server: Server = createServer(async (request, response) => {
    const body = await text(request);
    const format = FORMATS.find(([route]) => route.test(request.url ?? ""))?.[1];
    if (!format) return void response.writeHead(404).end("{}");
    this.requests.push(body);
    // A request without the shell tool is the host's own, for a title or the like.
    const offersShell = /"name":"(Bash|exec_command|run_shell_command)"/.test(body);
    const command = offersShell ? await this.#nextCommand() : undefined;
    if (offersShell && !command) this.finishes++;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of format(`call_${++this.#calls}`, command)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });

  async #nextCommand(): Promise<string | undefined> {
    const step = this.steps.shift();
    if (typeof step !== "function") return step;
    await step();
    return this.#nextCommand();
  }

  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }
}
