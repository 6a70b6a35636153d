// An MCP server with what the filesystem server lacks: elicitation, progress, resources and prompts.
// `previous` and `current` serve that revision alone on stdio; `http` serves streamable HTTP.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { acceptedContent, type CallToolResult, createMcpHandler, inputRequired, McpServer } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";

const say = (text: string): CallToolResult => ({ content: [{ type: "text", text }] });
let hanging = "not called";

function notes(): McpServer {
  const server = new McpServer({ name: "notes", version: "7" }, { instructions: "Keep notes short." });
  server.registerTool("name_note", {}, (context) => {
    const { inputResponses } = context.mcpReq;
    if (inputResponses) return say(`named ${acceptedContent(inputResponses, "title")?.title ?? "nothing"}`);
    const title = inputRequired.elicit({
      message: "Which title?",
      requestedSchema: { type: "object", properties: { title: { type: "string" } }, required: ["title"] },
    });
    return inputRequired({ inputRequests: { title } });
  });
  server.registerTool("hang", {}, async ({ mcpReq }) => {
    hanging = "running";
    const progressToken = mcpReq._meta?.progressToken ?? "";
    await mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress: 0, message: "upstream" } });
    await new Promise((resolve) => mcpReq.signal.addEventListener("abort", resolve));
    hanging = "cancelled";
    return say(hanging);
  });
  server.registerTool("hanging", {}, () => say(hanging));
  server.registerTool("token", {}, () => say(process.env.COUNTERSIGN_TOKEN ?? "unset"));
  server.registerTool("grow", {}, () => {
    server.registerTool("grown", {}, () => say("grown"));
    return say("done");
  });
  server.registerResource("first", "note://first", {}, (uri) => ({ contents: [{ uri: uri.href, text: "a note" }] }));
  server.registerPrompt("tidy", {}, () => ({ messages: [{ role: "user", content: { type: "text", text: "Tidy up." } }] }));
  return server;
}

if (process.argv[2] === "previous") {
  await notes().connect(new StdioServerTransport());
} else if (process.argv[2] === "current") {
  serveStdio(notes, { legacy: "reject" });
} else {
  const handle = toNodeHandler(createMcpHandler(notes, { legacy: "reject" }));
  const http = createServer((request, response) => {
    if (request.headers["x-key"] === "let me in") void handle(request, response);
    else response.writeHead(403).end();
  });
  http.listen(0, "127.0.0.1", () => console.error(`listening on http://127.0.0.1:${(http.address() as AddressInfo).port}/`));
}
