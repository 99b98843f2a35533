import pytest
import torch

from tests.experiments.projects import lay_out


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The working folder is a new copy of the workflow."""
    monkeypatch.chdir(lay_out(tmp_path))
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    return tmp_path


@pytest.fixture(autouse=True)
def subnormal_floats():
    """A training job turns them off for its process, which here is the test run's."""
    yield
    torch.set_flush_denormal(False)
