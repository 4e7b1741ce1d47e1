"""Keeps other sites away from the server, and keeps the page from loading anything of theirs."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .address import Address

_RESPONSE_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}
_PROXY_ADVICE = (
    "Behind a proxy or a tunnel, start it with --public and the address that you opened, "
    "as in --public https://dice.example.org."
)
_OTHER_PUBLIC_ADVICE = "Its --public option names another address. The scheme, the name and the port must all agree."


class SecurityMiddleware:
    """Refuses a foreign Host, and a post from a foreign Origin, and adds the security headers to each response."""

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        else:
            await refusal(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        """A proxy passes on either its own name as the Host, or ours, and then only the Origin is foreign."""
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        origin = headers.get("origin")
        if not self._address.admits_host(host):
            return self._refusal_for(scope, "This server does not answer to that name.", 421)
        # A browser also sends an Origin for the page's own scripts, which must load to show the refusal. Reading a file
        # changes nothing, and the browser hands it to no other site.
        only_reads = scope["method"] in ("GET", "HEAD")
        if origin is not None and not only_reads and not self._address.admits_origin(origin, host):
            return self._refusal_for(scope, "This server answers only its own page.", 403)
        return None

    def _refusal_for(self, scope: Scope, reason: str, status: int) -> Response:
        """As JSON for the page's script, which shows the message, and as text for a person who opened an address."""
        message = f"{reason} {_PROXY_ADVICE}"
        if self._address.public is not None:
            message = f"{reason} {_OTHER_PUBLIC_ADVICE}"
        if scope["method"] == "POST":
            return JSONResponse({"code": "foreign_address", "message": message}, status)
        return PlainTextResponse(message, status)
