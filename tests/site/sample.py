"""Work whose results must not depend on which Python does it."""

import hashlib
import itertools
import json
import lzma
import sys

from representer import core
from representer.core.data.datasets import DATASETS, load
from representer.core.data.tables import parse
from representer.core.linalg import routines
from representer.core.model.losses import LOSSES
from representer.ui.view.typeset.markdown import typeset

SETTINGS = [
    (40, core.Laplacian(), 100, "linear"),
    (80, core.Gaussian(), 10, "none"),
    (60, core.Polynomial(), 1, "constant"),
    (500, core.Gaussian(2), 10, "constant"),  # large enough for the thin factor
]
TEXTS = {
    "utf-16": "Länge",
    "cp1252": "Länge",
    "shift_jis": "がく片の長さ",
    "gbk": "花萼长度",
    "cp1251": "Длина лепестка",
}


def digest(name):
    sets = (load(name, 80, 0.2, 0), load(name, 2000, 1, 7))
    points = [(p.xy.tolist(), None if p.labels is None else p.labels.tolist()) for s in sets for p in (s.train, s.test)]
    return hashlib.sha256(repr(points).encode()).hexdigest()


def fits():
    for (name, kind), (n, kernel, C, bias) in itertools.product(LOSSES.items(), SETTINGS):
        loss = kind()
        # Among overlapping classes, a hard margin's α is too large to compute.
        noise = 0.05 if loss.is_constraint else 0.3
        data = load("moons" if loss.task == "classification" else "wave-outliers", n, noise, 0)
        try:
            solution = core.fit(*data.plane.arrays(data.train), loss, kernel, C, bias)
        except core.NoMinimizerError:
            yield {"name": f"{name} {n}", "certified": True, "support": None, "objective": 0}
            continue
        support, ok = solution.support.tolist(), bool(solution.certificate.ok)
        yield {"name": f"{name} {n}", "certified": ok, "support": support, "objective": solution.objective}


def law():
    """Flips, the truth, the limit and a capped fit."""
    data = core.dataset("moons", n=200, noise=0.3, flip=0.1)
    capped = core.fit(data.X, data.y, core.Capped(core.Hinge(), 1.5), C=1)
    share = core.Hinge().support_share(data.truth(data.X)).mean()
    in_tube = core.EpsilonInsensitive().support_share_of_noise(core.dataset("wave").truth.noise_values[0])
    return [float(x) for x in (data.y @ data.X[:, 0], data.truth.least_error, share, in_tube, capped.objective)]


def table(content):
    try:
        return {name: column.tolist() for name, column in parse(content).columns.items()}
    except core.InputError as error:
        return str(error)


def results():
    files = [f"{word};b\n1,5;2\n3,5;4\n5,5;7\n".encode(encoding) for encoding, word in TEXTS.items()]
    files += [b"+1 1:0.5 2:1\n-1 1:2 2:3\n+1 2:4\n", lzma.compress(b"RDX3\nX\n", preset=0)]
    clash = core.fit([[0, 0], [0, 0], [2, 0], [-2, 0]], [1, -1, 1, -1], core.Hinge(), core.Linear(), 1)
    return {
        "where": [sys.platform, routines.__name__],
        "digests": {name: digest(name) for name in DATASETS},
        "fits": list(fits()),
        "law": law(),
        "tables": [table(content) for content in files],
        "typeset": typeset(r"A score is $g(x) = w \cdot x + b$, and $$\sum_i \alpha_i y_i = 0.$$"),
        "one place with both labels": clash.alpha.tolist(),
    }


if __name__ == "__main__":
    print(json.dumps(results()))
