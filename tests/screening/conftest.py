from pathlib import Path

import pytest


@pytest.fixture
def manual():
    return (Path(__file__).parents[2] / "docs" / "guard.md").read_text("utf-8")
