"""Serves the Foundry module and the page. None of it is secret, so none of it needs the key."""

import io
import json
import zipfile
from pathlib import Path

from aiohttp import web

from phasekeeper.assets import asset_folder
from phasekeeper.engine.values import Json

#: By suffix, since Windows' own table may call a script plain text, which no browser will run.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".md": "text/plain; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
    "LICENSE": "text/plain; charset=utf-8",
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
        if (path.suffix or path.name) in _TYPES and path.is_file()
    }


def module_files() -> dict[str, Path]:
    """What Foundry installs, which leaves out the service's own page."""
    return {name: path for name, path in _served_files().items() if not name.startswith("page/")}


def manifest_with(fields: Json) -> str:
    return json.dumps(json.loads(module_files()["module.json"].read_bytes()) | fields, indent=2) + "\n"


def _manifest(address: str) -> str:
    """Foundry will look to this service for updates."""
    return manifest_with(
        {"manifest": f"{address}/module/module.json", "download": f"{address}/phasekeeper.zip"}
    )


def module_zip(manifest: str | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in module_files().items():
            content = manifest if manifest and name == "module.json" else path.read_bytes()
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
            "Content-Type": _TYPES[path.suffix or path.name],
            "Cache-Control": "no-cache",
            "Content-Security-Policy": _POLICY,
            "Referrer-Policy": "no-referrer",
        }
        return web.FileResponse(path, headers=headers)

    async def manifest(request: web.Request) -> web.Response:
        return web.json_response(text=_manifest(_address(request)))

    async def download(request: web.Request) -> web.Response:
        return web.Response(body=module_zip(_manifest(_address(request))), content_type="application/zip")

    app.add_routes(
        [
            web.get("/", file),
            web.get("/phasekeeper.zip", download),
            web.get("/module/module.json", manifest),
            web.get("/module/{name:.+}", file),
        ]
    )
