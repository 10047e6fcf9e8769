"""What Foundry's tracker should show of the turn order. Every browser gets it, so nobody hidden is in it."""

from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.tokens import CombatToken

#: Game systems that keep something else in a combatant's `initiative`.
_OWN_INITIATIVE = ("pbta",)


class Tracker:
    def __init__(self, exchange: Exchange, mirror: Mirror) -> None:
        self._exchange, self._mirror = exchange, mirror
        combatants = exchange.encounter.state["combatants"]
        self._order = [name for name in mirror["order"] if not combatants[name]["hidden"]]
        self._up = mirror["up"] if mirror["up"] in self._order else None
        #: Whether the fight has had a turn order.
        self.clocked = bool(exchange.mark["clocked"] or mirror["order"])
        turns = exchange.sent["mirror_turns"] and self.clocked
        #: Which of the tracker's own values follow the fight.
        self.follows = {"turns": turns, "ranks": turns and exchange.sent["system"] not in _OWN_INITIATIVE}

    def ranks(self) -> dict[str, int] | None:
        if not self.follows["ranks"]:
            return None
        return {name: len(self._order) - place for place, name in enumerate(self._order)}

    def turn_key(self) -> str:
        """Its badge tells one turn from the next, when a combatant comes up twice running."""
        return digest(self._up, self._mirror["combatants"][self._up]["badge"]) if self._up else ""

    def turn_starts(self) -> bool:
        """Whether a turn has begun since the mark. One that an undo goes back to doesn't begin again."""
        encounter, key = self._exchange.encounter, self.turn_key()
        new = key not in ("", self._exchange.mark.get("turn", key))
        return new and encounter.log[encounter.seq].kind != "undo"

    def turn(self, cast: dict[str, CombatToken]) -> Json | None:
        token = cast.get(self._up or "")
        return {"round": self._mirror["round"], "up": token and token.uuid} if self.follows["turns"] else None
