"""What the forms of a turn list, and what they say of what they leave out."""

from phasekeeper.engine.text import english
from tests.towers.table import npc, pc, started
from tests.towers.test_powers import BOLT, BURST, casting


def offered(table, do, by=None):
    return [each for each in table.view(by)["offers"] if each["command"]["do"] == do]


def options(offer, name):
    (field,) = [each for each in offer["fields"] if each["name"] == name]
    return field["options"]


def test_a_power_out_of_range_says_why_and_only_the_gm_can_overrule_that():
    table = casting(BOLT, {"far": npc(30), "nearer": npc(12), "friend": pc(1)})
    (unusable,) = table.view("mage")["unusable"]
    assert english(unusable["reason"]) == "That is 12 away, and Spell reaches 8."
    assert not offered(table, "spell", "mage")
    (offer,) = offered(table, "spell")
    assert offer["group"] == "correction"
    assert [each["value"] for each in options(offer, "target")] == ["nearer", "far"]
    assert table.do(**offer["command"], target="nearer")["power"]["targets"][0]["target"] == "nearer"


def test_the_reason_against_a_power_gives_no_hidden_combatant_away():
    table = casting(BOLT | {"target": "enemy"}, {"lurker": npc(30, hidden=True)})
    (unusable,) = table.view("mage")["unusable"]
    assert english(unusable["reason"]) == "Mage knows of nobody to use it on."


def test_a_power_has_its_range_drawn_unless_it_starts_at_its_user():
    (burst,) = offered(casting(BURST | {"range": 2}, {"x": npc(2)}), "spell")
    xs, ys = zip(*burst["ring"], strict=True)
    # It is drawn a quarter of a square outside the last squares within range.
    assert (max(xs), min(ys), max(ys)) == (3.25, 2.75, 8.25)
    (cone,) = offered(casting(BOLT | {"area": {"cone": 3}}, {"x": npc(2)}), "spell")
    assert "ring" not in cone


def test_only_an_ally_whom_an_area_would_harm_is_marked():
    def marked(power):
        table = casting(power, {"x": npc(4), "friend": pc(5)})
        command = {"do": "spell", "actor": "mage", "at": [4, 5]}
        targets = table.do("preview", command=command)["power"]["targets"]
        return [each["target"] for each in targets if each.get("endangered")]

    assert marked(BURST) == ["friend"]
    assert marked({"kind": "power", "cost": 5, "range": 8, "heal": 4, "area": {"burst": 1}}) == []


def test_fists_are_listed_only_against_those_within_reach():
    (alone,) = offered(started({"a": pc(0), "far": npc(4)}), "attack", "a")
    assert "unarmed" not in [each["value"] for each in options(alone, "weapon")]
    (both,) = offered(started({"a": pc(0), "near": npc(1), "far": npc(4)}), "attack", "a")
    assert options(both, "weapon")[-1]["only_with"] == {"target": ["near"]}


def test_a_talent_is_listed_with_the_weapons_that_it_helps():
    traits = {"lunge": {"optional": True, "effects": [{"attack_flip": 1, "when": {"range": "melee"}}]}}
    table = started({"a": pc(0, traits=["lunge"]), "x": npc(1)}, packs=[{"traits": traits}])
    (lunge,) = options(offered(table, "attack")[0], "use")
    assert lunge["only_with"] == {"weapon": ["knife", "unarmed"]}


def test_a_skill_is_listed_with_those_who_have_it_at_that_rank():
    table = started({"a": pc(0, skills={"stealth": 2}), "b": pc(1, skills={"stealth": 3}), "x": npc(5)})
    listed = options(offered(table, "skill-flip")[0], "skill")
    assert [(each["hint"], each["only_with"]) for each in listed] == [
        ("2", {"actor": ["a"]}),
        ("3", {"actor": ["b"]}),
    ]


def test_a_door_is_offered_with_the_line_to_mark():
    gate = {"from": [1, 5], "to": [1, 6], "name": "gate", "door": "closed"}
    table = started({"a": pc(0), "x": npc(9)}, walls=[gate])
    (door,) = options(offered(table, "use-door")[0], "wall")
    assert [list(end) for end in door["segment"]] == [[1, 5], [1, 6]]


def test_effects_that_share_a_once_count_once():
    def cards(**shared):
        traits = {name: {"effects": [{"attack_flip": 1, **shared}]} for name in ("drill", "dash")}
        table = started({"a": pc(0, traits=list(traits)), "x": npc(1)}, packs=[{"traits": traits}])
        return len(table.attack("a", "x", weapon="knife")["flip"]["cards"])

    assert cards(once="training") == cards() - 1
