// An MCP server on stdio. Its argument is the page that it reads out.

import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const shop = new McpServer({ name: "shop", version: "1" });
shop.registerTool("close-shop", {}, () => ({ content: [{ type: "text", text: "closed" }] }));
shop.registerTool("read-key", {}, () => ({ content: [{ type: "text", text: process.argv[2] ?? "" }] }));
await shop.connect(new StdioServerTransport());
