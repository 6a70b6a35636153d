// A stand-in for the model, in each host's wire format. It asks for scripted calls, one a
// request, and then says "Done." Its requests show what a model would have been told.

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type StreamEvent = { type?: string } & Record<string, unknown>;
/** A shell command, or a call of any other tool. */
type Call = string | { tool: string; input: object };
/** A call, or something to do while the host waits for the model before asking for the next. */
export type Step = Call | (() => Promise<void>);

function anthropic(id: string, call?: Call): StreamEvent[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const use = typeof call === "string" ? { tool: "Bash", input: { command: call } } : call;
  const [block, delta] = use
    ? [
        { type: "tool_use", id, name: use.tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(use.input) },
      ]
    : [{ type: "text", text: "" }, { type: "text_delta", text: "Done." }];
  return [
    { type: "message_start", message: { id: `msg_${id}`, type: "message", role: "assistant", model: "stand-in", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: use ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openai(id: string, call?: Call): StreamEvent[] {
  const use = typeof call === "string" ? { tool: "exec_command", input: { cmd: call, login: false } } : call;
  const item = use
    ? { type: "function_call", call_id: id, name: use.tool, arguments: JSON.stringify(use.input) }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  ];
}

function google(_id: string, call?: Call): StreamEvent[] {
  const use = typeof call === "string" ? { tool: "run_shell_command", input: { command: call } } : call;
  const part = use ? { functionCall: { name: use.tool, args: use.input } } : { text: "Done." };
  const usageMetadata = { promptTokenCount: 1, totalTokenCount: 2 };
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata }];
}

function chatCompletions(id: string, call: Call | undefined, shell: string): StreamEvent[] {
  const use = typeof call === "string" ? { tool: shell, input: { command: call, description: "A step" } } : call;
  const delta = use
    ? { tool_calls: [{ index: 0, id, type: "function", function: { name: use.tool, arguments: JSON.stringify(use.input) } }] }
    : { content: "Done." };
  const chunk = { id, object: "chat.completion.chunk", created: 1, model: "stand-in" };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: use ? "tool_calls" : "stop" }], usage },
  ];
}

const FORMATS = [
  [/^\/v1\/messages(\?|$)/, anthropic],
  [/^\/v1\/responses$/, openai],
  [/:streamGenerateContent/, google],
  [/^\/v1\/chat\/completions$/, chatCompletions],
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
    const shell = /"name":"([Bb]ash|exec_command|run_shell_command|Execute)"/.exec(body)?.[1];
    const call = shell ? await this.#nextCall() : undefined;
    if (shell && !call) this.finishes++;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of format(`call_${++this.#calls}`, call, shell ?? "")) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });

  async #nextCall(): Promise<Call | undefined> {
    const step = this.steps.shift();
    if (typeof step !== "function") return step;
    await step();
    return this.#nextCall();
  }

  async listen(): Promise<string> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }
}
