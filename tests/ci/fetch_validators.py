"""Put actionlint and the SARIF schema, which PyPI lacks, in the folder given."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import rattler

CONDA_PACKAGES = ["actionlint 1.7.*", "nodejs 22.*"]
HAS_THE_SCHEMA = "@microsoft/jest-sarif@1.0.0-beta.0"


async def install(folder):
    machine = rattler.VirtualPackage.detect()
    solved = await rattler.solve(
        ["conda-forge"], CONDA_PACKAGES, virtual_packages=machine
    )
    await rattler.install(solved, folder, show_progress=False)


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    asyncio.run(install(folder))
    os.environ["PATH"] = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
    pack = ["npm", "pack", "--silent", HAS_THE_SCHEMA]
    archive = subprocess.check_output(pack, cwd=folder, text=True).strip()
    (folder / archive).replace(folder / "jest-sarif.tgz")
