from collections import Counter

import pytest

from phasekeeper.assets import EXAMPLES
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.records import plain
from phasekeeper.engine.refusal import Refusal
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import open_encounter
from phasekeeper.games.towers.analysis.autopilot import Autopilot
from phasekeeper.games.towers.analysis.bout import Bout
from phasekeeper.games.towers.analysis.memory import is_intricate, situation_of
from phasekeeper.games.towers.analysis.scores import estimate
from phasekeeper.simulation import Simulator, require_playable, simulate, simulate_within
from tests.towers.table import GAME, Table, npc, pc, started

KNIFE = {"weapons": ["knife"], "STUN": 6}
DIVIDE = [{"from": [6, 0], "to": [6, 9]}, {"from": [6, 10], "to": [6, 12]}]


def simulator_of(table, seed=1):
    encounter = getattr(table, "encounter", table)
    return Simulator(encounter.state, encounter.ground, seed)


def example(name):
    return open_encounter(load_scenario(EXAMPLES / f"{name}.yaml").setup)


def fought(table, number=1):
    bout = simulator_of(table).bout(number)
    return bout.play(), bout.commands()


def deeds(commands, actor):
    return [command["do"] for command in commands if command.get("actor") == actor]


def gap(**kind):
    return [*DIVIDE, {"from": [6, 9], "to": [6, 10], **kind}]


def awkward():
    """Three sides, a door, a hidden reserve, conditions, and every option that changes the flow."""
    options = {"creature_cover": True, "reshuffle": "every-action", "defeat": "npcs-only", "door_cost": 1}
    combatants = {
        "ann": pc(1, STUN=14, conditions=["prone", "burning"], ammo={"pistol": 1}),
        "bob": npc(9, STUN=9, conditions={"dazed": {"phases": 12}}),
        "cat": npc(4, 8, side="beasts", PX=4, **KNIFE),
        "dan": npc(8, 1, reserve=True, hidden=True, STUN=9),
    }
    return Table(combatants, gap(door="closed"), options=options).encounter


def scrum():
    """Allies in each other's way, and shooters at the throats of enemies, one of whose blows daze."""
    cosh = {"damage": 1, "effects": [{"inflict": "dazed"}]}
    combatants = {
        "ann": pc(5, weapons=["pistol"], SPD=0, STUN=25),
        "bea": pc(1, weapons=["knife"], STUN=12),
        "cy": pc(2, 6, weapons=["knife"], STUN=12),
        "bob": npc(6, weapons=["cosh"], STUN=15),
        "dan": npc(9, 6, weapons=["pistol"], STUN=15),
    }
    return Table(combatants, packs=[{"weapons": {"cosh": cosh}}]).encounter


@pytest.mark.parametrize(
    "opened",
    [lambda: example("street-fight"), lambda: example("talents"), awkward, scrum],
    ids=["street", "talents", "awkward", "scrum"],
)
def test_a_fight_is_what_its_commands_give_an_encounter_whatever_the_policy_remembers(opened):
    start = opened()
    simulator = simulator_of(start)
    simulator.play(range(1, 25))
    for number in range(25, 31):
        bout, afresh = simulator.bout(number), Bout(start.context(), Autopilot(start.context()), 1, number)
        ending = bout.play()
        assert afresh.play() == ending
        decks = {name: {"order": order, "drawn": 0} for name, order in bout.decks.items()}
        encounter = Encounter(start.rules, start.state | {"decks": decks}, start.ground, [start.log[0]], None)
        for command in bout.commands():
            encounter.apply(GAME.read_command(command, start.state["pack"]))
        assert encounter.context().state == ending.state


@pytest.mark.parametrize("section", ["traits", "armor"])
def test_a_plan_made_beside_a_loaded_gun_that_threatens_is_not_recalled_once_it_is_empty(section):
    pack = {section: {"quick": {"effects": [{"allow": "ranged-opportunity-attack"}]}}}
    worn = {"traits": ["quick"]} if section == "traits" else {"armor": "quick"}

    def situation(shots):
        bob = npc(6, weapons=["pistol"], ammo={"pistol": shots}, **worn)
        play = Table({"ann": pc(5), "bob": bob}, packs=[pack]).encounter.context()
        return situation_of(play, "ann", is_intricate(play))

    assert situation(2) == situation(1) != situation(0)


def test_a_plan_made_beside_a_hatchet_is_not_recalled_once_that_is_thrown():
    def situation(held):
        bob = npc(6, weapons=["hatchet"], ammo={"hatchet": held})
        pack = {"weapons": {"hatchet": {"damage": 3, "thrown": 2}}}
        play = Table({"ann": pc(5), "bob": bob}, packs=[pack]).encounter.context()
        return situation_of(play, "ann", is_intricate(play))

    assert situation(1) != situation(0)


def test_an_even_duel_is_even_and_a_better_shot_wins_more():
    def chance(**ann):
        duel = Table({"ann": pc(0, STUN=14, **ann), "bob": npc(5, STUN=14)})
        return simulate(simulator_of(duel), 200)["chances"]["us"]

    even, better = chance(), chance(PA=4, PD=4)
    assert even["low"] < 0.5 < even["high"] < better["low"]


def test_the_order_of_the_decks_counts_for_nothing_but_the_discards_stay_out():
    def bout(top):
        table = Table({"ann": pc(0, STUN=7), "bob": npc(5, STUN=7)}, decks={"ann": top})
        table.do("start", flips={"ann": ["9H"], "gm": ["2S"]})
        return simulator_of(table).bout(1)

    one, other = bout(["AS", "AH", "AD"]), bout(["2C", "3C"])
    assert one.decks == other.decks
    assert one.decks["ann"][0] == "9H"


@pytest.mark.parametrize("grid", ["square", "hex-odd-rows", "gridless"])
def test_knife_fighters_find_the_door_and_open_it(grid):
    ground = {"size": [12, 12], "grid": grid, "walls": [{"from": [6, -1], "to": [6, 7]}]}
    ground["walls"] += [{"from": [6, 7], "to": [6, 9], "door": "closed"}, {"from": [6, 9], "to": [6, 13]}]
    ending, _ = fought(Table({"ann": pc(4, 1, **KNIFE), "bob": npc(8, 1, **KNIFE)}, map=ground))
    assert ending.winner
    assert list(ending.state.doors.values()) == ["open"]


def test_a_large_creature_crosses_open_ground_with_no_map():
    table = Table({"ann": pc(0, SPD=0, **KNIFE), "ogre": npc(60, span=[2, 2], PX=9, **KNIFE)}, map=None)
    ending, commands = fought(table)
    assert ending.winner
    assert deeds(commands, "ogre")[0] == "reckless-move"


@pytest.mark.parametrize(
    "table",
    [
        lambda: Table({"ann": pc(1), "bob": npc(9)}, gap(door="locked")),
        lambda: Table({"ann": pc(1, weapons=[]), "bob": npc(9, weapons=[])}),
        lambda: Table({"ann": npc(1, side="us", ER=9), "bob": npc(2, ER=9)}, options={"defeat": "npcs-only"}),
        lambda: Table({"ann": pc(1, **KNIFE), "bat": npc(2, elevation=9, **KNIFE)}),
    ],
    ids=["locked apart", "unarmed", "harmless", "out of reach"],
)
def test_a_stalemate_is_a_draw(table):
    summary = simulate(simulator_of(table()), 2)
    assert (summary["wins"], summary["draws"], summary["examples"]["draw"]) == ({"us": 0, "them": 0}, 2, 1)


def test_a_shooter_goes_to_the_window():
    table = Table({"ann": pc(3, 2), "bob": npc(8, 9, SPD=0, **KNIFE)}, gap(kind="window"))
    assert fought(table)[0].winner == "us"


def test_a_shooter_in_the_open_steps_behind_cover_and_stays():
    table = started({"ann": pc(1, 2), "bob": npc(8, STUN=14)}, props=[{"at": [3, 5], "cover": "hard"}])
    ending, commands = fought(table)
    assert deeds(commands, "ann")[0] == "combat-move"
    assert set(deeds(commands, "ann")[1:]) <= {"attack", "reload"}
    table.do("set", "ann", at=plain(ending.state)["combatants"]["ann"]["at"])
    assert table.do("measure", **{"from": "bob", "to": "ann"})["cover"] in ("soft", "hard")


def test_it_reloads_picks_the_weakest_and_puts_out_a_fire():
    ann = pc(0, ammo={"pistol": 0}, conditions=["burning"])
    _, commands = fought(started({"ann": ann, "bob": npc(4), "cal": npc(6, stun=3)}))
    assert [command["do"] for command in commands[:3]] == ["shake-off", "reload", "attack"]
    assert commands[2]["target"] == "cal"


def test_reserves_join_and_the_hidden_are_not_shot_before_they_act():
    table = Table({"ann": pc(0, PA=9), "bob": npc(4, STUN=1), "cal": npc(6, reserve=True, hidden=True)})
    _, commands = fought(table)
    assert deeds(commands, "cal")[:2] == ["join", "set"]
    shown = commands.index({"do": "set", "actor": "cal", "hidden": False})
    assert all(command.get("target") != "cal" for command in commands[:shown])


def test_it_goes_on_from_a_hold_and_a_paused_action():
    table = started({"cal": pc(9), "ann": pc(0), "bob": npc(1, STUN=7)})
    table.do("hold", "cal")
    table.do("attack", "ann", target="bob", weapon="pistol")
    ending, commands = fought(table)
    assert commands[0] == {"do": "opportunity-attack", "actor": "bob", "weapon": "knife"}
    assert ending.winner == "us"


def test_what_is_spent_is_what_the_commands_spent():
    table = Table({"ann": pc(0, ammo={"pistol": 2}), "bob": npc(5, weapons=[], stun=30)})
    ending, commands = fought(table)
    summary, done = simulate(simulator_of(table), 1), Counter(deeds(commands, "ann"))
    ann, bob = summary["combatants"].values()
    assert (ann["shots"], ann["reloads"], ann["down"]["share"]) == (done["attack"], done["reload"], 0)
    assert (bob["stun_lost"], bob["down"]["share"]) == (30, 1)
    assert bob["lethal_lost"] == 10 - plain(ending.state)["combatants"]["bob"]["lethal"]
    assert summary["phases"]["longest"] == ending.phases


def test_wilson_intervals():
    assert estimate(50, 100) == pytest.approx({"share": 0.5, "low": 0.4038, "high": 0.5962}, abs=1e-4)
    assert estimate(0, 10) == pytest.approx({"share": 0, "low": 0, "high": 0.2775}, abs=1e-4)


def test_a_time_limit_cuts_the_fights_short():
    assert simulate_within(simulator_of(example("street-fight")), 1000, seconds=0)["fights"] == 1


@pytest.mark.parametrize(
    ("bob", "words"),
    [(pc(3), "two sides"), (npc(3, stun=0), "two sides"), (npc(3, at=None), "Bob has no place")],
)
def test_what_cannot_be_fought_is_refused(bob, words):
    with pytest.raises(Refusal, match=words):
        require_playable("99-towers", Table({"ann": pc(0), "bob": bob}).encounter.state)
