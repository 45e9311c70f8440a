from tests.ui.conftest import no_logged_error, visitor  # noqa: F401
