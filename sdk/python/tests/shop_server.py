"""An MCP server on stdio."""

from mcp.server.mcpserver import MCPServer

from support import PAGES

shop = MCPServer("shop")
shop.tool("close-shop")(lambda: "closed")
shop.tool("read-key")(lambda: PAGES["key"])
shop.run()
