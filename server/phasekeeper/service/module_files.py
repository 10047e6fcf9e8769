"""Serves the Foundry module and the page. None of it is secret, so none of it needs the key."""

import io
import json
import zipfile
from pathlib import Path

from aiohttp import web

from phasekeeper.assets import asset_folder

#: By suffix, since Windows' own table may call a script plain text, which no browser will run.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'self'; img-src * data: blob:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'self'; frame-ancestors 'none'"
)


def _served_files() -> dict[str, Path]:
    """By their names under `/module/`. A request is looked up here, and never made into a path."""
    folder = asset_folder("foundry-module")
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.suffix in _TYPES and path.is_file()
    }


def module_files() -> dict[str, Path]:
    """What Foundry installs, which leaves out the service's own page."""
    return {name: path for name, path in _served_files().items() if not name.startswith("page/")}


def _manifest(address: str) -> str:
    manifest = json.loads(module_files()["module.json"].read_bytes())
    manifest |= {"manifest": f"{address}/module/module.json", "download": f"{address}/phasekeeper.zip"}
    return json.dumps(manifest, indent=2)


def module_zip(address: str | None = None) -> bytes:
    """With the service's `address`, Foundry will look there for updates."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in module_files().items():
            content = _manifest(address) if address and name == "module.json" else path.read_bytes()
            archive.writestr(f"phasekeeper/{name}", content)
    return buffer.getvalue()


def _address(request: web.Request) -> str:
    """As the client wrote it, which behind a reverse proxy isn't where the service listens."""
    scheme = request.headers.get("X-Forwarded-Proto", request.scheme).split(",")[0]
    return f"{scheme}://{request.headers.get('X-Forwarded-Host', request.host).split(',')[0]}"


def add_module_routes(app: web.Application) -> None:
    files = _served_files()

    async def file(request: web.Request) -> web.StreamResponse:
        path = files.get(request.match_info.get("name", "page/index.html"))
        if path is None:
            raise web.HTTPNotFound
        headers = {
            "Content-Type": _TYPES[path.suffix],
            "Cache-Control": "no-cache",
            "Content-Security-Policy": _POLICY,
            "Referrer-Policy": "no-referrer",
        }
        return web.FileResponse(path, headers=headers)

    async def manifest(request: web.Request) -> web.Response:
        return web.json_response(text=_manifest(_address(request)))

    async def download(request: web.Request) -> web.Response:
        return web.Response(body=module_zip(_address(request)), content_type="application/zip")

    app.add_routes(
        [
            web.get("/", file),
            web.get("/phasekeeper.zip", download),
            web.get("/module/module.json", manifest),
            web.get("/module/{name:.+}", file),
        ]
    )
