"""Guards an agent's tools with a Countersign server.

The frameworks have a module each: `langchain`, `openai_agents` and `claude_agent_sdk`.
"""

from ._guard import Guard
from ._session import session
from ._verdict import Approval, Call, Denied, Permit, Refused, Unjudged, Verdict

__all__ = [
    "Approval",
    "Call",
    "Denied",
    "Guard",
    "Permit",
    "Refused",
    "Unjudged",
    "Verdict",
    "session",
]
