import re
import subprocess
import sys
from pathlib import Path

import torch

ROOT = Path(__file__).parents[2]


def test_the_example_trains_evaluates_and_draws(tmp_path):
    curve = tmp_path / "curve.svg"
    script = ROOT / "examples" / "train_ppo.py"
    command = [sys.executable, script, "--steps", "2048", "--games", "4", "--curve", curve]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert len(re.findall(r"wins [\d.]+% of 4 games \(95% interval", result.stdout)) == 2
    assert "2,048 steps took" in result.stdout
    assert "<svg" in curve.read_text(encoding="utf-8")


def test_the_manuals_code_runs():
    page = (ROOT / "docs" / "learning.md").read_text(encoding="utf-8")
    for long, short in [("seed=0).learn(40_000", "n_steps=64).learn(64"), ("des=200", "des=2")]:
        assert long in page
        page = page.replace(long, short)
    torch.set_num_threads(1)  # More would fight the other tests for the cores.
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, {})
