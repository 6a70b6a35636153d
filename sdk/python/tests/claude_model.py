"""A stand-in for Anthropic's API that asks for scripted calls, one a request."""

import json


class Model:
    def __init__(self, *calls):
        self.calls = list(calls)
        self.requests = []

    def environment(self, url, home):
        return {
            "HOME": str(home),
            "CLAUDE_CONFIG_DIR": str(home / ".claude"),
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": "dummy",
            "ENABLE_TOOL_SEARCH": "false",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_TELEMETRY": "1",
            "DISABLE_AUTOUPDATER": "1",
        }

    def told(self):
        """The results in the last request, as JSON."""
        contents = [it["content"] for it in json.loads(self.requests[-1])["messages"]]
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        return [json.dumps(it["content"]) for it in blocks if it["type"] == "tool_result"]

    def respond(self, path, body):
        if path.partition("?")[0] != "/v1/messages":
            return 404, {}, b"{}"
        # A request without the shell tool is the host's own, for a title or the like.
        is_turn = b'"name":"Bash"' in body
        self.requests += [body.decode()] * is_turn
        name = f"call_{len(self.requests)}"
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
        stop = {"stop_reason": "end_turn"}
        if is_turn and self.calls:
            tool, arguments = self.calls.pop(0)
            block = {"type": "tool_use", "id": name, "name": tool, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
            stop = {"stop_reason": "tool_use"}
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": name, "type": "message", "role": "assistant", "model": "stand-in"}
        events = [
            {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": stop, "usage": usage},
            {"type": "message_stop"},
        ]
        stream = "".join(f"event: {it['type']}\ndata: {json.dumps(it)}\n\n" for it in events)
        return 200, {"Content-Type": "text/event-stream"}, stream.encode()
