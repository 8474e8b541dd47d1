"""`apnap beat`."""

from pathlib import Path

from support.forge_folder import script, write_forge


def test_a_simulation_repeats_and_its_replays_give_its_hashes(run):
    options = ("beat", "sim", "--games", 2, "--p0", "all-in", "--p1", "reader", "--json")
    result = run(*options, "--seed", 4, "--replays", "kept").result
    assert (result["games"], len(set(result["hashes"]))) == (2, 2)
    own, other = result["matrix"]["all-in"]["reader"], result["matrix"]["reader"]["all-in"]
    assert (own["wins"], own["score"]) == (other["losses"], 1 - other["score"])
    assert run(*options, "--seed", 4, "--jobs", 2).result == result
    again = run("beat", "replay", "kept/seed-4-game-1.json", "--hashes", "--json").result
    assert again["hash"] == again["tick_hashes"][-1] == result["hashes"][1]
    assert "The hashes agree" in run("beat", "replay", "kept/seed-4-game-0.json").out


def test_a_run_with_another_seed_keeps_the_replays_of_the_first(run):
    for seed in (1, 2):
        styles = ("--p0", "all-in", "--p1", "all-in")
        run("beat", "sim", "--games", 1, *styles, "--seed", seed, "--replays", "kept")
    names = sorted(path.name for path in Path("kept").iterdir())
    assert names == ["seed-1-game-0.json", "seed-2-game-0.json"]


def test_a_deck_of_another_shape_is_illegal(run):
    answer = run("beat", "sim", "red_burn", "--json")
    assert (answer.status, answer.verdict["rules"]) == (1, ["903.3"])


def test_coverage_tells_whole_cards_from_stat_blocks_and_refusals(run, tmp_path):
    scripts = [
        script("Whole", "R", "Creature Goblin", "K:Haste"),
        script("Partial", "R", "Creature Goblin", "K:Haste", "K:No such keyword"),
        script("Useless", "R", "Instant", "A:SP$ NoSuchEffect"),
    ]
    write_forge(tmp_path / "res", scripts)
    result = run("beat", "coverage", "--forge", "res", "--jobs", 1, "--json").result
    assert ("Partial" in result["losses"], "Useless" in result["refused"]) == (True, True)
    assert "Whole" not in result["losses"] | result["refused"]
    assert result["creatures"]["fielded"] - result["creatures"]["in_full"] == 1
    assert "can take the field, 63 of them in full" in run("beat", "coverage", "dawn_host").out
