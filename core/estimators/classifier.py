"""Classification with any convex loss: one fit for each pair of classes."""

from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import _ovr_decision_function, check_classification_targets

from ..errors import InputError
from ..inputs import Array
from ..model.losses import Loss
from ..model.losses.named import HardMargin
from .base import KernelMachine

TIE_BREAK = 1e-9  # the share of the odds that keeps them falling with g where the loss is straight or flat


def _gives_probabilities(loss: Loss) -> bool:
    """A kink or a cap sends many probabilities to one g. A loss that does not fall at 0 cannot tell classes apart."""
    return not loss.kinks and not loss.capped_parts and bool(loss.subgradient(0.0)[1] < 0)


def _odds(loss: Loss, deficit: Array) -> Array:
    """η / (1 − η) where g = −deficit ≤ 0 minimizes the expected loss: η V′(g) = (1 − η) V′(−g)."""
    odds = np.maximum(loss.subgradient(deficit)[0] / loss.subgradient(-deficit)[0], 0)
    return np.maximum(odds + TIE_BREAK * (np.exp(-deficit) - odds), np.finfo(float).tiny)


class KernelClassifier(ClassifierMixin, KernelMachine):
    """Minimise C Σ V(y_i g(x_i)) + ½‖f‖². With no arguments this is scikit-learn's `SVC()`, solved exactly.

    `loss` is a classification loss or its name. `kernel` is one of SVC's names, a kernel of ours, or a function from
    two collections of points to a matrix. `bias` is "constant" or "none". The rest, and the fitted attributes, are as
    in SVC; `solutions_` holds a certified solution for each pair of classes.
    """

    def __init__(
        self,
        loss: Loss | str = "hinge",
        *,
        C: float = 1.0,
        kernel: Any = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        bias: str = "constant",
    ) -> None:
        super().__init__(loss, C, kernel, degree, gamma, coef0, bias)
        self.class_weight = class_weight
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        self.loss_ = self._loss_in_effect()
        if self.decision_function_shape not in ("ovr", "ovo"):
            raise InputError(f"decision_function_shape must be 'ovr' or 'ovo', not {self.decision_function_shape!r}.")
        X, y, weight = self._training_data(X, y, sample_weight)
        check_classification_targets(y)
        weight = self._weigh_classes(y, weight)
        members = [y == label for label in self.classes_]
        problems = []
        for positive, negative in self._pairs():
            rows = np.flatnonzero(members[positive] | members[negative])
            problems.append((rows, np.where(members[positive][rows], 1, -1)))
        self._fit_each(X, weight, problems, order=np.argsort(y, kind="stable"))

        class_of = np.searchsorted(self.classes_, y[self.support_])
        self.n_support_ = np.bincount(class_of, minlength=len(self.classes_))
        # A support vector has a coefficient against each other class, in their order.
        self.dual_coef_ = np.zeros((len(self.classes_) - 1, len(class_of)))
        for pair, c in zip(self._pairs(), self._coefficients.T, strict=True):
            first, second = sorted(pair)
            self.dual_coef_[second - 1, class_of == first] = c[class_of == first]
            self.dual_coef_[first, class_of == second] = c[class_of == second]
        return self

    def _loss_in_effect(self) -> Loss:
        """An infinite C keeps each margin where the loss is least."""
        loss = self._chosen_loss("classification")
        if not self._has_infinite_c:
            return loss
        if loss.minimizers != HardMargin().minimizers:
            raise InputError(
                f"C=inf is the hard margin, which needs a loss that is 0 for u ≥ 1, such as 'hinge'. With {loss!r}, "
                "give a finite C."
            )
        return HardMargin()

    def _weigh_classes(self, y: Array, weight: Array) -> Array:
        """Each point's weight times its class's. Sets `classes_`, which leaves out a class that has no weight."""
        classes, index = np.unique(y, return_inverse=True)
        totals = np.bincount(index, weight)
        present = totals > 0
        factors = present.astype(float)
        if self.class_weight is not None:
            # A dict may name any class of y, but only those with weight can be balanced.
            asked = present | isinstance(self.class_weight, dict)
            factors[asked] = compute_class_weight(
                self.class_weight, classes=classes[asked], y=classes[asked], sample_weight=totals[asked]
            )
        if not np.isfinite(factors).all() or (factors < 0).any():
            raise InputError(f"Each class_weight must be a finite number, 0 or more, not {self.class_weight!r}.")
        kept = present & (factors > 0)
        self.classes_, self.class_weight_ = classes[kept], factors[kept]
        if len(self.classes_) < 2:
            found = "one class" if len(self.classes_) else "no class"
            raise InputError(f"A classifier needs two classes or more, but y has {found} with a weight above zero.")
        return weight * factors[index]

    def _pairs(self) -> list[tuple[int, int]]:
        """The classes that are +1 and −1 in each fit. As in SVC, +1 is the second of two, but the first of a pair."""
        return [(1, 0)] if len(self.classes_) == 2 else list(combinations(range(len(self.classes_)), 2))

    def decision_function(self, X: ArrayLike) -> Array:
        """With two classes g, positive for the second. With more, a score for each class, or g for each pair."""
        g = self._values(X)
        if len(self.classes_) == 2:
            return g[:, 0]
        if self.decision_function_shape == "ovo":
            return g
        return self._worst_contests(g) if _gives_probabilities(self.loss_) else self._votes(g)

    def predict(self, X: ArrayLike) -> Array:
        g = self._values(X)
        if _gives_probabilities(self.loss_):
            scores = self._probabilities(g)
        elif len(self.classes_) == 2:
            scores = self._worst_contests(g)
        else:
            scores = self._votes(g) if self.break_ties else self._votes(g).round()
        return self.classes_[scores.argmax(axis=1)]

    def _has_probabilities(self) -> bool:
        loss = self.loss_ if hasattr(self, "solutions_") else self._loss_in_effect()
        if not _gives_probabilities(loss):
            raise AttributeError(f"{loss!r} cannot give probabilities. Use a loss that can, such as 'logistic'.")
        return True

    @available_if(_has_probabilities)
    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each class for which the fit would minimize the expected loss."""
        return self._probabilities(self._values(X))

    @available_if(_has_probabilities)
    def predict_log_proba(self, X: ArrayLike) -> Array:
        return np.log(self.predict_proba(X))

    def _votes(self, g: Array) -> Array:
        """The contests that each class wins, plus less than ⅓ for how clearly."""
        return _ovr_decision_function(g < 0, -g, len(self.classes_))

    def _worst_contests(self, g: Array) -> Array:
        """Each class's least g against another. It is positive only for a class that wins every contest."""
        worst = np.full((len(g), len(self.classes_)), np.inf)
        for (positive, negative), values in zip(self._pairs(), g.T, strict=True):
            worst[:, positive] = np.minimum(worst[:, positive], values)
            worst[:, negative] = np.minimum(worst[:, negative], -values)
        return worst

    def _probabilities(self, g: Array) -> Array:
        """If the pairs agree on probabilities p, a class's odds in its worst contest are its p over the largest."""
        odds = _odds(self.loss_, np.maximum(-self._worst_contests(g), 0))
        return odds / odds.sum(axis=1, keepdims=True)
