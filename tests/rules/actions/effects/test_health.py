from rules.actions.effects.health import Treat


def test_clearing_one_location_leaves_the_other_wounds(mastery):
    mastery.wound("Bob", "S2 left foot", "S2 right hand")
    mastery.do(Treat("Bob", "clear", location="left foot"))
    assert [each.location for each in mastery.wounds("Bob")] == ["right hand"]


def test_healing_takes_a_wounds_own_name(mastery):
    mastery.wound("Bob", "S2 left foot")
    mastery.do(Treat("Bob", "heal", "S2"))
    assert not mastery.wounds("Bob")


def test_harm_to_several_rolls_for_each(game):
    game.bandits(2)
    attacks = game.do(game.harm("Gob, Bob", "d4"), impact=[1, 2, 3]).attacks
    found = [(each.victim.name, each.dice["impact d4"]) for each in attacks]
    assert found == [("Gob 1", 1), ("Gob 2", 2), ("Bob", 3)]
