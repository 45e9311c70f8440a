"""Every file of the site, by its path."""

import gzip
import json
from pathlib import Path
from string import Template
from typing import Any

from ...assets import Assets
from . import output
from .archives import archives
from .notices import notices
from .runtime import Runtime

HERE = Path(__file__).parent
MODULES = [f"hosts/site/{name}.js" for name in ("connection", "offline", "opening", "status")]


def _python(runtime: Runtime) -> dict[str, bytes]:
    """Compressed here, and with plain endings, so that nothing depends on how a host compresses or labels files."""
    imported = set(json.loads((runtime.folder / "imported.json").read_bytes()))
    packed = archives(runtime.folder / "stdlib.zip", runtime.folder / "packages", imported)
    interpreter = (runtime.pyodide / "pyodide.asm.wasm").read_bytes()
    large = {"interpreter": interpreter, "stdlib": packed.stdlib, "packages": packed.packages}
    files = {f"python/{name}.bin": gzip.compress(content, mtime=0) for name, content in large.items()}
    lock = json.loads((runtime.pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    about = {"bytes": sum(map(len, files.values())), "lock": lock, "later": packed.later_modules}
    return files | {
        "python/about.json": json.dumps(about).encode(),
        "python/later.bin": packed.later,
        "python/pyodide.js": (runtime.pyodide / "pyodide.mjs").read_bytes(),
        "python/pyodide.asm.js": (runtime.pyodide / "pyodide.asm.mjs").read_bytes(),
    }


def _page(assets: Assets, root: str, folder: str, opening: dict[str, Any]) -> bytes:
    head = (HERE / "head.html").read_text(encoding="utf-8") if root == "../" else ""
    head += f'<script type="module" async src="{root}{folder}/hosts/site/spawn.js"></script>'
    head += f'<link rel="stylesheet" href="{root}{folder}/hosts/site/status.css" />'
    # With no "<" in it, no text of a lesson can end its script element.
    data = json.dumps(opening, separators=(",", ":")).replace("<", "\\u003c")
    body = Template((HERE / "body.html").read_text(encoding="utf-8")).substitute(opening=data)
    return assets.page(root, folder, MODULES, body, head, opening["frame"]["title"]).encode()


def site_files(runtime: Runtime) -> dict[str, bytes]:
    """Each comes after those that it refers to."""
    runtime.run("compile the app", HERE / "compile_bytecode.py")
    runtime.run("draw the opening pictures", HERE / "draw_openings.py")
    python = _python(runtime)
    openings = json.loads((runtime.folder / "openings.json").read_bytes())

    assets = Assets("site")
    templates = [path.read_bytes() for path in sorted(HERE.iterdir()) if path.is_file()]
    version = assets.version(*python.values(), *templates)
    folder = f"assets/{version}"
    loaded = {name: path.read_bytes() for name, path in assets.files.items()} | python
    files = {f"{folder}/{name}": content for name, content in sorted(loaded.items())}
    offline = {"version": version, "assets": list(files), "pages": ["./", *(f"{name}/" for name in openings)]}

    for name, opening in openings.items():
        files[f"{name}/index.html"] = _page(assets, "../", folder, opening)
    files["index.html"] = _page(assets, "./", folder, next(iter(openings.values())))
    not_found = Template((HERE / "404.html").read_text(encoding="utf-8"))
    files["404.html"] = not_found.substitute(pages=json.dumps(list(openings)), marker=output.LIST).encode()
    service_worker = (HERE / "service-worker.js").read_text(encoding="utf-8")
    files["service-worker.js"] = f"const BUILD = {json.dumps(offline)};\n{service_worker}".encode()
    files["LICENSES.txt"] = notices(runtime.folder).encode()
    files[".nojekyll"] = b""  # or GitHub Pages, publishing from a branch, would treat the files as a blog
    return files
