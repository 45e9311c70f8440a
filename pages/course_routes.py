"""The ways through the course. A lesson that is on several belongs to the first, unless its link names another."""

from ..ui.lessons.course import CourseRoute

COURSE_ROUTES = {
    "svm": CourseRoute(
        "SVMs in an hour",
        "From the widest margin to a tuned classifier on real data.",
        ("margin", "lift", "choosing"),
        ending=("Go on to sparsity", "course?route=sparsity"),
    ),
    "sparsity": CourseRoute(
        "Why losses cause sparsity",
        "How the shape of a loss decides which points matter, and at what price.",
        ("margin", "lift", "surrogates", "subgradients", "coefficients", "sparsity", "descent", "probabilities"),
        ending=("Go on to practice", "practice"),
    ),
    "papers": CourseRoute(
        "The two papers in full",
        "Every result of a paper and a lecture on the representer theorem, with proofs.",
        (
            *("margin", "lift", "problem", "kernels", "projection", "subgradients", "coefficients", "sparsity"),
            *("dual", "bias", "regression", "l1", "one_class", "operators"),
        ),
        ending=("Find it in the papers", "reference?part=sources"),
    ),
}
