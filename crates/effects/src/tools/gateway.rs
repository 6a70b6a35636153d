//! The requests besides tool calls that the MCP gateway has judged, each as a tool of its server.

use crate::Event;

/// The `client` of the gateway's events.
pub const GATEWAY: &str = "mcp";
/// Reading a resource is the tool `mcp__SERVER__resources/read`.
pub const READ_RESOURCE: &str = "resources/read";
/// Getting a prompt is the tool `mcp__SERVER__prompts/get`.
pub const GET_PROMPT: &str = "prompts/get";

/// The method that `tool` stands for, if any. Only the gateway keeps real tools from these names.
pub(super) fn method<'a>(tool: &'a str, event: &Event) -> Option<&'a str> {
    let (_, method) = tool.strip_prefix("mcp__")?.split_once("__")?;
    let is_gateway = event.client.as_deref() == Some(GATEWAY);
    (is_gateway && [READ_RESOURCE, GET_PROMPT].contains(&method)).then_some(method)
}
