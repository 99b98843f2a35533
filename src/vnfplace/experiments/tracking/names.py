"""What experiments, tags and metrics are called in MLflow."""

import re

from vnfplace.analysis.shared.glossary import Metric

SUMMARY = "summary"  # the experiment with a run for each page
COMMIT, PARENT, COLOUR = "mlflow.source.git.commit", "mlflow.parentRunId", "mlflow.runColor"
KIND = "kind"  # the tag whose values follow
METHOD, REPLICATE, QUOTED, PAGE = "method", "replicate", "quoted", "page"
TRAINING, TEST, COST = "Training", "Test", "CPU seconds"  # a metric's key begins with one


def experiment_name(study: str, setting: str) -> str:
    return f"{study}: {setting}" if study else setting


def metric_key(section: str, metric: Metric) -> str:
    label = re.sub(r" \((\w+)\)$", r" in \1", metric.label) + " in percent" * metric.is_share
    return f"{section}/{allowed(label.replace('/', ' '))}"


def allowed(key: str) -> str:
    """MLflow takes no other signs."""
    return re.sub(r"[^\w. -]+", "_", key)[:200]
