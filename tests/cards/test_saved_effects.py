import pickle

import apnap


def test_the_same_protection_is_gained_twice_alike_after_a_save(tmp_path, forge_cards):
    path = tmp_path / "position.pzl"
    path.write_text("[state]\np0battlefield=Wishmonger;Plains;Plains;Plains;Plains")
    game = apnap.Game.from_puzzle(path, forge_cards)

    def gain_protection(each):
        each.choose(1)
        while each.choice.kind != "color":
            each.choose(0)
        each.choose(each.choice.options[-1])
        return each.digest()

    gain_protection(game)
    assert gain_protection(pickle.loads(pickle.dumps(game))) == gain_protection(game)
