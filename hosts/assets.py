"""The files that a browser needs, and the page that loads them. Other people's come from their installed packages."""

import hashlib
import html
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parent.parent
TEMPLATE = ROOT / "board" / "index.html"
#: In the order in which they apply.
STYLES = (
    *("app", "controls", "panels", "board", "explore", "compare", "lab", "errors", "lesson", "course"),
    *("typeset", "scrolling", "slides", "phones"),
)
#: By address: a package, and a pattern for the file in it.
BORROWED = {
    "board/vendor/plotly.min.js": ("plotly", "package_data/plotly.min.js"),
    "board/fonts/text.woff2": ("streamlit", "static/static/media/SourceSansVF-Upright*.woff2"),
    "board/fonts/math.ttf": ("ziamath", "fonts/STIXTwoMath-Regular.ttf"),
}


def package_folder(name: str) -> Path:
    spec = find_spec(name)
    if not spec or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"The package {name} is needed. Run: pip install -r requirements.txt")
    return Path(spec.submodule_search_locations[0])


class Assets:
    """The board's files, and those of the host whose folder is `hosts/NAME` and whose script is its main.js."""

    def __init__(self, host: str) -> None:
        self._script = f"hosts/{host}/main.js"
        ours = [*(ROOT / "board").rglob("*"), *(ROOT / "hosts" / host).glob("*")]
        self.files = {
            path.relative_to(ROOT).as_posix(): path for path in ours if path.suffix in (".js", ".css", ".svg")
        }
        for address, (package, pattern) in BORROWED.items():
            # A font that has moved in a later release is done without: the browser then uses its own.
            if path := next(package_folder(package).glob(pattern), None):
                self.files[address] = path

    def version(self, *more: bytes) -> str:
        """It changes with any file. Addresses carry it, so a browser may keep them and never mixes old with new."""
        contents = (path.read_bytes() for path in (TEMPLATE, *(path for _, path in sorted(self.files.items()))))
        return hashlib.sha256(b"".join([*contents, *more])).hexdigest()[:12]

    def page(
        self,
        root: str,
        folder: str,
        modules: Iterable[str] = (),
        body: str = "",
        head: str = "",
        title: str = "Representer",
    ) -> str:
        """`root` leads from the page to the app's home, and `folder` from there to these files."""
        assets = html.escape(f"{root}{folder}/")
        ours = [
            name for name in self.files if name.endswith(".js") and name.startswith("board/") and name not in BORROWED
        ]
        links = [f'<link rel="stylesheet" href="{assets}board/styles/{name}.css" />' for name in STYLES]
        links += [f'<link rel="modulepreload" href="{assets}{name}" />' for name in (*sorted(ours), *modules)]
        template = Template(TEMPLATE.read_text(encoding="utf-8"))
        return template.substitute(
            root=html.escape(root),
            assets=assets,
            script=self._script,
            links="\n    ".join(links),
            body=body,
            head=head,
            title=html.escape(title),
        )
