import pytest
from click.testing import CliRunner

from course_utils.publish.cli import main


@pytest.fixture
def run_command():
    def run(*arguments, exit_code=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run
