"""Serves a data folder again each time that it is killed. Forking spares each start its imports."""

import asyncio
import os
import sys
from pathlib import Path

from phasekeeper.formats.packs import builtin_pack
from tests.serving import serving


async def serve():
    async with serving(Path(sys.argv[1])) as service:
        print(os.getpid(), service.url, flush=True)
        await asyncio.sleep(120)


if __name__ == "__main__":
    builtin_pack("99-towers")
    for _ in sys.stdin:
        if not (child := os.fork()):
            asyncio.run(serve())
            os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            sys.exit("The service stopped by itself.")
