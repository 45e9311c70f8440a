"""`representer site FOLDER`."""

import argparse
import sys
import tempfile
from pathlib import Path

from .builder import output
from .builder.files import site_files
from .builder.runtime import Runtime
from .builder.tools import BuildError, check_node


def build(folder: Path) -> None:
    """Nothing is written until the whole site has been made."""
    output.check(folder)
    check_node()
    with tempfile.TemporaryDirectory() as scratch:
        files = site_files(Runtime(Path(scratch)))
    output.write(folder, files)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("representer site", description="Write the app as files for any static host.")
    parser.add_argument("folder", type=Path, help="a new or empty folder, or that of an earlier build")
    options = parser.parse_args(arguments)
    print("Building the site. The first time, this downloads about 15 MB from npm and PyPI.", flush=True)
    try:
        build(options.folder)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"The site is in {options.folder}. Copy that folder to any web host, or try it here:")
    print(f'  python3 -m http.server --bind 127.0.0.1 --directory "{options.folder}"')
    return 0
