"""scikit-learn estimators over `fit`. Nothing else in the package needs scikit-learn."""

try:
    from sklearn.utils.validation import validate_data  # noqa: F401
except ImportError as error:
    raise ImportError(
        'The estimators need scikit-learn 1.7 or later. In the project\'s folder, run: pip install ".[notebook]"'
    ) from error

from .classifier import KernelClassifier
from .regressor import KernelRegressor

__all__ = ["KernelClassifier", "KernelRegressor"]
