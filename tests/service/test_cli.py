import re
from pathlib import Path

from typer.testing import CliRunner

from service.cli import build


def test_the_help_lists_every_command_of_the_readme():
    readme = (Path(__file__).parents[2] / "README.md").read_text()
    commands = re.findall(r"^\| `dicestation (\w+)", readme, re.MULTILINE)
    result = CliRunner().invoke(build(), ["--help"])
    assert result.exit_code == 0
    assert set(re.findall(r"^\W+([a-z]+)  +[A-Z]", result.output, re.MULTILINE)) >= set(commands) != set()
