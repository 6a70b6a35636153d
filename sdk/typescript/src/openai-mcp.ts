// The names of an OpenAI agent's MCP tools, as rules know them. The SDK does not say whose a tool is.

import { type MCPServer, UserError } from "@openai/agents";

/** `mcp__server__tool`, for each of the names that the model may be shown. */
export async function mcpNames(servers: MCPServer[], arePrefixed: boolean): Promise<(shown: string) => string> {
  const names = new Map<string, Set<string>>();
  for (const server of servers) {
    // An unnamed server goes by its URL, which may hold a credential.
    const serverName = server.name.replace(/(https?:\/\/)(?:[^/]*@)?([^?#]*).*/is, "$1$2");
    for (const { name } of await server.listTools()) {
      const shown = (arePrefixed ? `mcp_${trimmed(serverName)}__${trimmed(name)}` : name).replace(/[^A-Za-z0-9]/g, "_");
      names.set(shown, (names.get(shown) ?? new Set<string>()).add(`mcp__${serverName.replace(/[^\w-]+/g, "_")}__${name}`));
    }
  }
  return (shown) => {
    const [name, ...others] = names.get(shown) ?? [];
    if (name !== undefined && others.length === 0) return name;
    throw new UserError(
      `Countersign cannot tell which MCP server \`${shown}\` is of. Give the servers short names, and set \`includeServerInToolNames\`.`,
    );
  };
}

function trimmed(name: string): string {
  return name.replace(/[^\w-]/gu, "_").replace(/^[_-]+|[_-]+$/g, "");
}
