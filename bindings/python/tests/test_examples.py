import runpy
import subprocess
import sys

from conftest import ROOT
from gymnasium.utils.env_checker import check_env

EXAMPLES = ROOT / "examples/python"


def output_of(name, *arguments, folder):
    command = [sys.executable, EXAMPLES / name, *arguments]
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def test_the_environment_keeps_gymnasiums_rules_and_an_agent_learns_to_dodge():
    dodge = runpy.run_path(EXAMPLES / "dodge.py")
    check_env(dodge["Dodge"](), skip_render_check=True)
    hits = dodge["compare"]()
    assert hits["learned"] < min(hits["standing"], hits["random"]) / 3


def test_a_cluster_gives_the_hashes_of_a_serial_run(tmp_path):
    output = output_of("sweep.py", "--seeds", "2", folder=tmp_path)
    assert "12 trials, 12 different hashes, all equal to a serial run's" in output


def test_the_picture_and_its_replay_are_written(tmp_path):
    output_of("picture.py", folder=tmp_path)
    assert (tmp_path / "crowd.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "replay.html").stat().st_size > 100_000
