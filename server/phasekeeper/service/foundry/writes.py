"""What to write into a combatant's documents so that they show the fight. Each write carries its stamp."""

from phasekeeper.core.ruleset import MirroredCombatant
from phasekeeper.core.values import Json, pick
from phasekeeper.service.foundry.comparison import ON_TOKEN, PROPOSED, Comparison, held_values
from phasekeeper.service.foundry.stamps import digest, flagged, nested, write_stamp
from phasekeeper.service.foundry.tokens import PLACE


class WriteBack:
    """Is made after all corrections have been given."""

    def __init__(self, compared: Comparison, mirrored: MirroredCombatant) -> None:
        self.compared, self.exchange, self.token = compared, compared.exchange, compared.token
        self.mirrored = mirrored
        self.combatant = self.exchange.encounter.state["combatants"][compared.actor]
        self.secret = self.combatant["hidden"]
        self.wanted = held_values(self.combatant, mirrored)
        if self.combatant["at"] is None or self.token.pixels is None:
            self.wanted = {key: value for key, value in self.wanted.items() if key not in PLACE}

    def _settle(self, fields: list[str], writable: bool = True) -> tuple[Json, Json]:
        """The values to write, and the stamp that Foundry should have afterwards."""
        compared = self.compared
        writes, stamp = (
            {},
            pick(compared.stamped, *(field for field in fields if field in compared.undecided)),
        )
        for field in fields:
            if field in compared.undecided:
                continue
            if writable and field in self.wanted:
                stamp[field] = self.wanted[field]
                if compared.shown.get(field) != stamp[field]:
                    writes[field] = stamp[field]
                    if field in compared.shown:
                        self.exchange.changed(
                            self.combatant["name"], field, compared.shown[field], stamp[field]
                        )
            elif field in compared.shown:
                stamp[field] = compared.shown[field]
        return writes, stamp

    def _stamp(self, values: Json) -> str:
        return write_stamp(self.exchange.table.id, self.exchange.encounter.seq, values)

    def to_token(self) -> Json | None:
        writes, stamp = self._settle(list(ON_TOKEN))
        if "name" in self.compared.undecided:
            stamp |= pick(self.compared.token_stamp, "name")
        else:
            stamp["name"] = digest(stamp["name"])
        if self.compared.proposed:
            stamp[PROPOSED] = self.compared.proposed
        if not writes and stamp == self.compared.token_stamp:
            return None
        changes = pick(writes, "name", "hidden", "level") | flagged(stamp=self._stamp(stamp))
        if "span" in writes:
            changes |= dict(zip(("width", "height"), writes["span"], strict=True))
        if "elevation" in writes and self.token.pixels:
            changes["elevation"] = writes["elevation"] * self.token.pixels.distance
        write = {"token": self.token.uuid, "changes": changes}
        return write | {"waypoints": self._waypoints()} if "at" in writes else write

    def _waypoints(self) -> list[Json]:
        """A move is walked, so that the token sees what it would on its way. Anything else is a jump."""
        at, span, encounter = self.wanted["at"], self.wanted["span"], self.exchange.encounter
        result = encounter.log[encounter.seq].result
        path = [list(cell) for cell in result.get("path") or ()]
        if path[-1:] == [at] and result.get("from") == self.compared.shown.get("at"):
            return [self.token.corner_at(cell, span) for cell in _corners([result["from"], *path])]
        return [self.token.corner_at(at, span) | {"action": "displace"}]

    def to_sheet(self, maxima: Json) -> Json | None:
        """A hidden combatant's stamp holds only what Foundry already shows."""
        token = self.token
        names = list(dict.fromkeys([*self.mirrored["values"], *token.mapped]))
        writes, stamp = self._settle(names, writable=not self.secret)
        written = (
            []
            if self.secret
            else [name for name in self.mirrored["values"] if name not in self.compared.undecided]
        )
        values = {name: stamp[name] for name in written if token.flagged_values.get(name) != stamp[name]}
        changes = {
            token.mapped[name]["path"]: value for name, value in writes.items() if name in token.mapped
        }
        for name, mapped in pick(token.mapped, *written).items():
            if mapped["max"] is not None and maxima.get(name) not in (None, mapped["max"]):
                changes[mapped["path"].removesuffix("value") + "max"] = maxima[name]
        if not values and not changes and stamp == self.compared.sheet_stamp:
            return None
        flags = {"values": nested(values)} if values else {}
        return {"token": token.uuid, "changes": changes | flagged(**flags, valuesStamp=self._stamp(stamp))}

    def to_row(self, ranks: dict[str, int] | None) -> Json | None:
        """`ranks` is None where Foundry's initiative is to be left alone."""
        row, undecided = self.token.sent["combatant"], self.compared.undecided
        _, stamp = self._settle(["defeated"], writable=not self.secret)
        wanted: Json = {} if ranks is None else {"initiative": ranks.get(self.compared.actor)}
        if "hidden" not in undecided and self.wanted["hidden"] != self.token.hidden:
            wanted["hidden"] = self.wanted["hidden"]
        write: Json = {"token": self.token.uuid}
        if "defeated" not in undecided:
            wanted["defeated"] = stamp["defeated"]
            if row["status"] not in (None, stamp["defeated"]):
                write["status"] = stamp["defeated"]
        changes = {key: value for key, value in wanted.items() if row[key] != value}
        badge = None if self.secret or self.exchange.encounter.state["ended"] else self.mirrored["badge"]
        flags: Json = {} if badge == row["badge"] else {"badge": badge}
        if stamp != self.compared.row_stamp:
            flags["stamp"] = self._stamp(stamp)
        if not (changes or flags or "status" in write):
            return None
        return write | {"changes": changes | flagged(**flags) if flags else changes}


def _corners(path: list[list[int]]) -> list[list[int]]:
    """The squares where a path turns, and its last."""
    turns = [
        here
        for before, here, after in zip(path, path[1:], path[2:], strict=False)
        if (here[0] - before[0], here[1] - before[1]) != (after[0] - here[0], after[1] - here[1])
    ]
    return [*turns, path[-1]]
