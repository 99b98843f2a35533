"""MLflow's server, for `mlflow ui --app-name vnfplace`, with a browser's first preferences set.

Otherwise every experiment opens on an empty GenAI page, beside a chat panel. No link can say that.
"""

from pathlib import Path
from typing import Any

NAME = "vnfplace"  # of the entry point in pyproject.toml
PREFERENCES = """<script>
localStorage["mlflow.workflowType_v1"] ??= '"machine_learning"';
localStorage["mlflow.assistant.fab.autoOpenedOnFirstLoad_v1"] ??= "true";
</script>"""


def create_app() -> Any:
    from mlflow.server import app as pages
    from mlflow.server.fastapi_app import app

    index = Path(pages.static_folder, "index.html").read_text("utf-8")
    pages.view_functions["serve"] = lambda: index.replace("<head>", f"<head>{PREFERENCES}", 1)
    return app
