from click.testing import CliRunner

from ebb.cli.main import main


def test_help_lists_commands_by_section():
    result = CliRunner().invoke(main, ["--help"])
    assert result.exit_code == 0
    assert result.output.index("Jobs:") < result.output.index("  why") < result.output.index("Manifests:")
