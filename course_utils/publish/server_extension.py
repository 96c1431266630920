"""A Jupyter server extension. The install enables it, so it applies however JupyterLab starts."""

from typing import Any

from course_utils.publish.kernels import TRANSPORT_ENCRYPTION
from course_utils.publish.widget_references import before_save


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Registering adds to the user's own pre_save_hook, where setting the trait would replace it.
    server.contents_manager.register_pre_save_hook(before_save)
    if not any("transport_encryption" in section for section in _get_config_sections(server)):
        server.kernel_manager.transport_encryption = TRANSPORT_ENCRYPTION


def _get_config_sections(server: Any) -> list[dict[str, Any]]:
    return [section for section in server.config.values() if isinstance(section, dict)]
