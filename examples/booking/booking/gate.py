"""MCP middleware: no tool is listed or called except through here."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from anyio import to_thread
from mcp import MCPError
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import AccessToken
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.mcpserver import MCPServer
from mcp.types import INTERNAL_ERROR, CallToolResult, TextContent, Tool

from runtime_guard import Actor, Forbidden, WorkflowPolicy

from .auth import authenticate
from .controls import Controls
from .outcomes import CallerError, Recorder
from .store import Store


class TokenVerifier:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def verify_token(self, token: str) -> AccessToken | None:
        try:
            actor = await to_thread.run_sync(authenticate, self._store, token)
        except Forbidden:
            return None
        return AccessToken(
            token=token,
            client_id="booking-agent",
            subject=actor.user,
            scopes=sorted(actor.permissions),
            claims={"tenant": actor.tenant},
        )


def verified_token() -> AccessToken:
    token = get_access_token()
    if token is None:
        raise Forbidden("unauthenticated")
    return token


class _ToolFailed(MCPError):
    """The one kind of error that the SDK neither logs nor turns into text."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(INTERNAL_ERROR, "internal_error")
        self.cause = cause


@contextmanager
def tool_call(store: Store) -> Iterator[Actor]:
    """Give a tool its actor, and carry whatever the tool raises back to the gate."""
    try:
        yield authenticate(store, verified_token().token)
    except Exception as error:
        raise _ToolFailed(error) from None


def schema_digest(tool: Tool) -> str:
    """Covers what the model is told about a tool."""
    arguments = sorted(tool.input_schema.get("properties", ()))
    described = json.dumps([tool.name, tool.description, arguments])
    return f"sha256:{sha256(described.encode()).hexdigest()}"


class Gate:
    def __init__(
        self,
        server: MCPServer[Any],
        policy: WorkflowPolicy,
        controls: Controls,
        store: Store,
        recorder: Recorder,
    ) -> None:
        self._server = server
        self._policy = policy
        self._controls = controls
        self._store = store
        self._recorder = recorder

    async def __call__(
        self, ctx: ServerRequestContext[Any, Any], call_next: CallNext
    ) -> HandlerResult:
        if ctx.method == "tools/call":
            try:
                return await self._call_tool(ctx, call_next)
            except CallerError as error:
                content = TextContent(type="text", text=json.dumps(error.to_dict()))
                return CallToolResult(content=[content], is_error=True)
        result = await call_next(ctx)
        if ctx.method == "tools/list" and isinstance(result, dict):
            allowed = self._policy.allowed_tools
            result["tools"] = [t for t in result["tools"] if t["name"] in allowed]
        return result

    async def _call_tool(
        self, ctx: ServerRequestContext[Any, Any], call_next: CallNext
    ) -> HandlerResult:
        params, token = ctx.params or {}, verified_token()
        tools = {tool.name: tool for tool in await self._server.list_tools()}
        tool = tools.get(str(params.get("name")))
        tenant = (token.claims or {}).get("tenant")
        # The trace takes the name from our own list, never from the caller.
        with self._recorder.operation(tool.name if tool else "unknown_tool", tenant):
            if tool is None:
                raise Forbidden("tool_not_allowed")
            arguments = params.get("arguments") or {}
            await to_thread.run_sync(self._admit, token, tool, arguments)
            try:
                result = await call_next(ctx)
            except _ToolFailed as failed:
                raise failed.cause from None
            if isinstance(result, dict) and result.get("isError"):
                raise Forbidden("invalid_request")  # The SDK's text quotes the input.
            return result

    def _admit(self, token: AccessToken, tool: Tool, arguments: dict[str, Any]) -> None:
        self._policy.authorize(tool.name, arguments)
        call = {
            **arguments,
            "tool_id": tool.name,
            "version": self._server.version,
            "schema_digest": schema_digest(tool),
            "requested_scope": tool.name,
            "delegated_scope": " ".join(token.scopes),
        }
        self._controls.check(authenticate(self._store, token.token), call)
