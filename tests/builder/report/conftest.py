import pytest
from typer.testing import CliRunner

from foretype_builder.commands.app import make_app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        result = CliRunner().invoke(make_app(), list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke
