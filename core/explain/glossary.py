"""What each symbol and term means. The board explains them in place, and the reference lists them."""

import re
from typing import NamedTuple


class Term(NamedTuple):
    """Formulas are Unicode between dollars, so that they can be typeset or shown plain."""

    name: str
    meaning: str
    #: How it is written on screen, with a | between spellings. A word may also start with a capital.
    written: str = ""


TERMS = (
    Term("$n$", "The number of training points. The paper writes $ℓ$.", "n"),
    Term(
        "$xᵢ$, $yᵢ$",
        "Point $i$'s input, and its label ($+1$ or $−1$) or, in regression, its target. On a plane, $x₁$ and $x₂$ are "
        "the two coordinates of an input.",
        "xᵢ|yᵢ|y|x₁|x₂",
    ),
    Term(
        "$g$",
        "The fitted function, $g = f + h$. A classifier predicts $+1$ where $g > 0$ and $−1$ where $g < 0$, so "
        "$g = 0$ is its boundary. In regression, $g$ is the prediction.",
        "g|decision surface|fitted curve",
    ),
    Term("$f$", "The part of $g$ that the kernel builds: $f = Σ cᵢ K(·, xᵢ)$, with one term for each point.", "f"),
    Term(
        "$‖f‖$",
        "The norm of $f$: its length in the kernel's space. Keeping it small keeps the fit smooth and the margin "
        "wide. For a linear kernel it is the length of $w$.",
        "‖f‖|norm",
    ),
    Term(
        "Objective",
        "What the fit makes as small as it can: $C$ times the total loss, plus the penalty.",
        "objective",
    ),
    Term(
        "Penalty",
        "The part of the objective that charges for a large or wiggly function, whatever the data. It is $½‖f‖²$ "
        "unless another is named, and for a line that is $½‖w‖²$.",
        "penalty",
    ),
    Term(
        "Bias: $h$, $b$",
        "The part of $g$ that is added to $f$ and is not penalised. A constant bias is written $b$, and shifts $g$ up "
        "or down.",
        "bias|h|b",
    ),
    Term(
        "$φ$, $β$",
        "$φ$ (phi) has three uses. As a feature map, $φ(x)$ is the point $x$ lifted into feature space. In a bias, "
        "each $φ$ is a basis function, with a coefficient $β$: $h = Σ β φ$. In Mercer's theorem, each $φ$ is an "
        "eigenfunction.",
    ),
    Term(
        "$w$",
        "With a linear kernel, $g(x) = w · x + b$. The vector $w$ is perpendicular to the boundary, and points toward "
        "class $+1$. (Beside the smooth hinge, $w$ is instead the width of its rounded corner.)",
        "w|w₁|w₂",
    ),
    Term(
        "Kernel: $K(x, s)$",
        "A measure of how alike two inputs $x$ and $s$ are. $K(·, x)$ is that measure as a function of its first "
        "input: for the Gaussian (RBF) kernel, a bump centred at $x$.",
        "kernel|K",
    ),
    Term(
        "Gaussian (RBF) kernel",
        "The kernel that is 1 for equal inputs, and fades to 0 like a bell curve as they move apart. Its width is $σ$.",
        "Gaussian kernel|RBF kernel",
    ),
    Term(
        "Bump: $K(·, x)$",
        "The kernel with one input held at $x$, as a function of the other. For the Gaussian, it is a bell of height "
        "1 centred at $x$.",
        "bumps|bump",
    ),
    Term(
        "Gram matrix",
        "The table of $K(xᵢ, xⱼ)$ for every pair of training points. It is all that $f$ needs to know about the "
        "inputs.",
        "Gram matrix",
    ),
    Term(
        "Feature space",
        "The space in which the kernel is a dot product. There the fit is linear, however curved it looks on the plot.",
        "feature space",
    ),
    Term(
        "Inner product: $⟨·,·⟩$",
        "A dot product, for vectors or for functions. It gives lengths and angles: $‖f‖² = ⟨f, f⟩$, and it is 0 for "
        "two that are perpendicular.",
        "inner products|inner product",
    ),
    Term(
        "Reproducing property",
        "A function's value at $x$ is its inner product with the bump at $x$: $⟨f, K(·, x)⟩ = f(x)$.",
        "reproducing property",
    ),
    Term(
        "$f⊥$",
        "A function perpendicular to every $K(·, xᵢ)$. It is 0 at every training point, so adding it to $f$ changes "
        "no loss and only makes $‖f‖$ larger.",
    ),
    Term(
        "$σ$",
        "The kernel's width (sigma): how far a point's influence reaches. A small $σ$ gives a wiggly fit, and a large "
        "one a smooth fit.",
        "σ",
    ),
    Term(
        "$γ$",
        "Another way to give the kernel's width (gamma). For the Gaussian it is $1/(2σ²)$, as in scikit-learn and "
        "LIBSVM, and for the Laplacian $1/σ$.",
        "γ",
    ),
    Term(
        "Degree, offset",
        "The polynomial kernel is $(x · s + c)ᵈ$, where $c$ is the offset. The degree $d$ is the highest power in "
        "$f$. With an offset of 0, $f$ has no lower powers.",
        "degree|offset",
    ),
    Term(
        "$u$",
        "How well a point is fitted. In classification it is the point's margin $y g(x)$, which is positive when the "
        "point is on its own side. In regression it is the residual $y − g(x)$.",
        "margin u|residual u|residual|u",
    ),
    Term(
        "Margin",
        "The band around the boundary, usually where $g$ is between $−1$ and 1. Its width is then $2/‖w‖$ for a line, "
        "and $2/‖f‖$ with any kernel. A point's margin is something else: the number $u = y g(x)$, which is positive "
        "when the point is on its own side.",
        "margin width|margin",
    ),
    Term(
        "Slack, $ξ$",
        "How far a point's margin $u$ falls short of 1: $ξ = max(0, 1 − u)$. Above 1, the point is misclassified. In "
        "regression, how far the residual lies outside the tube.",
        "slack",
    ),
    Term(
        "Tube, $ε$",
        "The band within $ε$ (epsilon) of the fitted curve, where the $ε$-insensitive loss charges nothing. Points "
        "strictly inside it have $α = 0$.",
        "tube|ε",
    ),
    Term(
        "Loss: $V$",
        "What a point is charged for how it is fitted, as a function $V(u)$. The fit makes the total charge small.",
        "loss|V",
    ),
    Term(
        "Hinge loss", "The SVM's loss, $max(0, 1 − u)$. It is flat from $u = 1$ on, and has a kink there.", "hinge loss"
    ),
    Term("Squared hinge", "The loss $max(0, 1 − u)²$. It is flat from $u = 1$ on, and has no kink.", "squared hinge"),
    Term("Square loss", "The loss $(1 − u)²$. It is 0 only at $u = 1$, and rises on both sides.", "square loss"),
    Term(
        "Logistic loss",
        "The loss $log₂(1 + exp(−u))$. It is nearly straight far to the left, and falls toward 0 without reaching it.",
        "logistic loss",
    ),
    Term(
        "Exponential loss",
        "The loss $exp(−u)$. It gets ever steeper to the left, and falls toward 0 without reaching it.",
        "exponential loss",
    ),
    Term(
        "0–1 loss",
        "Charges 1 for a point on the wrong side of the boundary or on it, and 0 for any other. Its total is the "
        "number of errors.",
        "0–1 loss",
    ),
    Term(
        "Surrogate",
        "A loss that is minimised in place of the number of errors, because it has slopes to follow.",
        "surrogates|surrogate",
    ),
    Term(
        "Expected loss",
        "What a score $g$ pays on average at an input where either label can occur. The best $g$ pays least.",
        "expected loss",
    ),
    Term(
        "Calibrated",
        "A loss is calibrated if its best $g$ always has the sign of the likelier label.",
        "calibrated",
    ),
    Term("Squared error", "A loss for regression: the square of the residual, $u²$.", "squared error"),
    Term(
        "$ε$-insensitive loss",
        "A loss for regression, $max(0, |u| − ε)$. It charges nothing for a miss of up to $ε$ (epsilon).",
        "-insensitive loss",
    ),
    Term(
        "Convex",
        "Never bending downward: the straight line between two points of the graph is nowhere below it. A convex "
        "function has no dip but its lowest.",
        "convex",
    ),
    Term(
        "Strictly convex",
        "Convex, with no straight stretch. Such a function is lowest at one place at most.",
        "strictly convex",
    ),
    Term("Minimizer", "A place at which a function is lowest. There can be one, many or none.", "minimizers|minimizer"),
    Term(
        "Subgradient: $∂V$",
        "The slope of a line that touches a graph and is nowhere above it. For the loss $V$, $∂V$ is the set of these "
        "slopes: just one where $V$ is smooth, and at a kink the whole interval from the slope on the left to the "
        "slope on the right.",
        "∂V|subgradient intervals|subgradient|slope bound",
    ),
    Term(
        "Kink",
        "A sharp corner of a graph, where it has no single slope. A point whose $u$ is exactly at a kink of the loss "
        "may have any $α$ in an interval, so points gather there, and are called pinned.",
        "kink|pinned",
    ),
    Term(
        "Flat part",
        "Where the loss has slope 0. A point whose $u$ is inside it does not pull on the fit. Its coefficient $α$ is "
        "0.",
        "flat part|flat",
    ),
    Term(
        "$C$",
        "How much the losses count against smoothness: the fit minimises $C Σ V(uᵢ) + ½‖f‖²$. A large $C$ follows the "
        "training points closely, and a small $C$ gives a smoother fit.",
        "C",
    ),
    Term(
        "$λ$",
        "The strength of regularisation (lambda), in books that minimise the mean loss plus $λ‖f‖²$. It is the same "
        "problem with $λ = 1/(2Cn)$, so a large $C$ is a small $λ$.",
        "λ",
    ),
    Term("$Σ$, $∈$", "$Σ$ adds up one term for each training point. $∈$ means “lies in”.", "Σ|∈"),
    Term(
        "$α$",
        "A point's coefficient (alpha): how hard it pulls on the fit. The theorem says that $α$ is in $−C ∂V(u)$ for "
        "classification, and in $C ∂V(u)$ for regression.",
        "α bounds|α|coefficients",
    ),
    Term(
        "Coefficient",
        "The weight of one term in a sum. In a kernel fit each point has one, $α$, which says how hard it pulls.",
        "coefficient",
    ),
    Term(
        "Sparse, dense",
        "A fit is sparse if many of its coefficients are exactly 0, so that their terms drop out. It is dense if few "
        "or none are.",
        "sparse",
    ),
    Term(
        "Balance",
        "A constant bias costs nothing, so at the best fit the pulls on it cancel. That is $Σ αᵢ yᵢ = 0$, or in "
        "regression $Σ αᵢ = 0$. Each further function in the bias adds one such condition.",
        "balance conditions|balance condition",
    ),
    Term("$cᵢ$", "A point's weight in $f = Σ cᵢ K(·, xᵢ)$: $αᵢ yᵢ$ for classification, and $αᵢ$ for regression.", "cᵢ"),
    Term(
        "Allowed",
        "The values that the theorem allows a point's $α$: an interval at a kink, and a single value anywhere else.",
        "α allowed|allowed",
    ),
    Term(
        "Box, bound",
        "The range that holds every $α$ when the loss's slope is bounded: from 0 to $C$ for the hinge. A point is at "
        "the bound when its $α$ has reached an end other than 0.",
        "box|at the bound",
    ),
    Term(
        "State",
        "Which case of the theorem a point is in. Zero: $α = 0$, where the loss is least. Bound: $α$ is at an end of "
        "the box. Kink: $u$ is at a kink. Slope: anywhere else.",
        "state|on a slope",
    ),
    Term(
        "Support vector",
        "A point that pulls on the fit, and so helps to hold it in place. The fit is built from these points alone. "
        "Its coefficient $α$, which says how hard it pulls, is not 0.",
        "support vectors|support vector",
    ),
    Term(
        "Support vector machine (SVM)",
        "A classifier that looks for a boundary with a wide margin, and charges the hinge loss for points inside the "
        "margin or on the wrong side. There are also versions for regression, and for a single class.",
        "support vector machines|support vector machine|SVM",
    ),
    Term(
        "Hard margin",
        "No point may be inside the margin, so there is a fit only if the classes can be separated. As a loss, it is "
        "0 for $u ≥ 1$ and infinite below, so $C$ has no effect. The coefficients $α$ then have no ceiling.",
        "hard margin|hard-margin",
    ),
    Term(
        "Convex hull",
        "The shape of a rubber band stretched around some points. A line can separate two classes exactly when their "
        "hulls do not meet.",
        "convex hulls|convex hull|hulls|hull",
    ),
    Term(
        "Support vector regression",
        "Regression with the $ε$-insensitive loss, which ignores errors smaller than $ε$.",
        "support vector regression",
    ),
    Term(
        "Logistic regression",
        "A classifier with the logistic loss. Its $g$ estimates the log of the odds of class $+1$. No $α$ is 0.",
        "kernel logistic regression|logistic regression",
    ),
    Term(
        "Regularization network",
        "A fit with the square loss, also called kernel ridge regression. Its $α$ solve one linear system.",
        "regularization network|Regularization Network|kernel ridge",
    ),
    Term(
        "Primal value: $P$",
        "What the fit minimises, $P = C Σ V(uᵢ) + ½‖f‖²$, or its least value. With a hard margin, $P$ is just the "
        "penalty.",
        "primal value",
    ),
    Term(
        "Lagrangian: $L$",
        "What the fit minimises, with each constraint replaced by a charge for breaking it, at a price $α$. For the "
        "hard margin, $L = ½‖w‖² + Σ αᵢ (1 − uᵢ)$.",
        "Lagrangian",
    ),
    Term(
        "Dual value: $D$",
        "The lowest $L$ at given prices $α$: $D = Σ α − ½‖f‖²$ for the hinge. The dual problem makes it as large as "
        "it can. It can never exceed the primal value, and equals it at the optimum.",
        "dual value",
    ),
    Term(
        "Certified",
        "The conditions of the theorem were checked on this fit, apart from the solver that found it. They hold "
        "exactly when a fit is optimal.",
        "not certified|certified",
    ),
    Term(
        "Training and test error",
        "The share of points that are misclassified: among those that were fitted, and among others that were held "
        "out.",
        "training error|test error",
    ),
    Term(
        "Overfitting",
        "Following the training points so closely, noise and all, that the fit does worse on new ones.",
        "overfitting|overfits",
    ),
    Term(
        "Underfitting",
        "Being too stiff to follow the real pattern, so that the fit does badly on training and new points alike.",
        "underfitting|underfits",
    ),
    Term(
        "Outlier",
        "A point far from the others of its kind, often because its label or value is wrong.",
        "outliers|outlier",
    ),
    Term(
        "Class weight",
        "A factor on $C$ for the points of class $+1$, so that their losses count that much more. The box of their "
        "$α$ is that much longer.",
        "class weight",
    ),
    Term(
        "Threshold",
        "The value of $g$ above which class $+1$ is predicted. The fit's own is 0. Lowering it catches more of class "
        "$+1$, and takes more of class $−1$ for it.",
        "threshold",
    ),
    Term(
        "Confusion matrix",
        "A table that counts the points of each true class by the class that is predicted for them.",
        "confusion matrix",
    ),
    Term(
        "ROC curve",
        "The true positive rate (the share of class $+1$ that is caught) against the false positive rate (the share "
        "of class $−1$ that is taken for $+1$), over every threshold. Its area is 1 if $g$ ranks the classes "
        "perfectly, and 0.5 for guessing.",
        "ROC curve|ROC area|true positive rate|false positive rate",
    ),
    Term(
        "Leave-one-out",
        "Each point is predicted by a fit to all the other points. The mistakes estimate the error on new points.",
        "leave-one-out",
    ),
    Term("RMSE", "The root mean square error: the typical size of $y − g(x)$, in the target's own units.", "RMSE"),
    Term(
        "Cross-validation",
        "Fit on all but one part of the training points, measure the error on that part, and average over the parts.",
        "cross-validated|cross-validation",
    ),
    Term(
        "Standardised",
        "Each column has had its mean subtracted and been divided by its standard deviation, so that its units do not "
        "matter.",
        "standardised",
    ),
    Term("Noise", "How far the generated points are scattered from their ideal shape.", "noise"),
    Term(
        "$δ$",
        "Huber's threshold (delta): the size of residual at which the loss turns from a parabola into a straight line.",
        "δ",
    ),
    Term("$q$", "The quantile that the pinball loss fits: about this share of the points lie below the curve.", "q"),
    Term(
        "$ν$, $ρ$",
        "In the one-class SVM, a point is unusual where $f$ is below the threshold $ρ$ (rho). At most a share $ν$ "
        "(nu) of the training points are.",
    ),
    Term("$η$", "The probability of class $+1$ at an input (eta): $P(y = +1 ∣ x)$.", "η"),
    Term(
        "Bayes boundary, Bayes error",
        "The best possible classifier picks the likelier label at each input. Its boundary is the Bayes boundary, and "
        "the share of new points that even it gets wrong is the Bayes error.",
        "Bayes boundary|Bayes error",
    ),
    Term(
        "Local minimum",
        "A fit that no small change improves. With a convex loss it is also the best of all. With a capped loss, a "
        "quite different fit may be better.",
        "local minimum",
    ),
    Term(
        "Perceptron",
        "Goes round the points, and at each mistake adds $y x$ to $w$, until no mistake is left.",
        "perceptron",
    ),
    Term(
        "Subgradient descent",
        "Repeatedly steps against a subgradient of the objective. Pegasos does so for the SVM, with one random point "
        "a step.",
        "subgradient descent|Pegasos",
    ),
)


#: Spellings that a lesson may use in their everyday sense, or for something of its own.
AMBIGUOUS = {
    "allowed",
    "α allowed",
    "box",
    "coefficients",
    "degree",
    "flat",
    "noise",
    "offset",
    "on a slope",
    "state",
    "threshold",
}


def is_unambiguous(spelling: str) -> bool:
    """Whether it means the same in any lesson. No symbol does: C can be a point there, and λ an eigenvalue."""
    is_word = len(spelling) > 2 and (spelling[0].isalpha() or " " in spelling)
    return is_word and spelling not in AMBIGUOUS


def before_alpha(term: Term) -> Term:
    """For a reader who has not met α: only the first sentence may have it."""
    first, *others = re.split(r"(?<=\.) (?=[A-Z$])", term.meaning)
    return term._replace(meaning=" ".join([first, *(sentence for sentence in others if "α" not in sentence)]))


def rows() -> list[tuple[str, str]]:
    """Each term's name and meaning, for a table."""
    return [(term.name, term.meaning) for term in TERMS]
