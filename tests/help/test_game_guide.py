import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_guide_builds_a_game_that_passes_its_test_and_the_shared_ones(tmp_path):
    for folder in ("cogs", "data", "tests", "examples", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    guide = (ROOT / "docs" / "adding-a-game.md").read_text("utf-8")
    for name, content in re.findall(r"^`(\S+)`\n```\w+\n(.*?)```", guide, re.MULTILINE | re.DOTALL):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, "utf-8")
    listed = tmp_path / "cogs" / "tablehand_cogs" / "__init__.py"
    listed.write_text(listed.read_text("utf-8").replace("SYSTEMS = (", 'SYSTEMS = ("scuffle", '), "utf-8")
    shared = ["tests/help/test_first_minutes.py", "tests/engine/test_conditions.py", "tests/transfer"]
    shared += ["tests/rulebook", "tests/random_play", "tests/fight"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-k", "scuffle", "tests/scuffle", *shared],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(str(tmp_path / folder) for folder in ("cogs", "data"))},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
