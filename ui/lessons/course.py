"""The lessons in order: each one's file name, which is also its URL path, and its title."""

LESSONS = {
    "problem": "The learning problem",
    "kernels": "Kernels",
    "projection": "Why a finite sum",
    "subgradients": "Subgradients",
    "coefficients": "The coefficients",
    "sparsity": "Shape and sparsity",
    "bias": "The bias",
    "regression": "Regression",
    "l1": "Two roads to sparsity",
    "one_class": "One class",
    "operators": "Operators",
    "probabilities": "What sparsity costs",
}


def numbered(name: str) -> str:
    return f"{list(LESSONS).index(name) + 1}. {LESSONS[name]}"


def after(name: str) -> str | None:
    return dict(zip(LESSONS, list(LESSONS)[1:], strict=False)).get(name)
