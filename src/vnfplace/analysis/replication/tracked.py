"""What MLflow is told of the replication."""

from pathlib import Path

from vnfplace.analysis.replication.evidence import Evidence


def write_tracked(evidence: Evidence, out: Path) -> None:
    evidence.measures.to_csv(out / "metrics.csv")
