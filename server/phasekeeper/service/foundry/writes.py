"""What to write into a combatant's documents so that they show the fight. Each write carries its stamp."""

from contextlib import suppress

from phasekeeper.engine.mirror import MirroredCombatant
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json, pick
from phasekeeper.games.shared.riding import riders_of
from phasekeeper.service.foundry.comparison import (
    HIDDEN_AS,
    KEPT_PROFILE,
    ON_TOKEN,
    PROPOSED,
    Comparison,
    held_values,
)
from phasekeeper.service.foundry.places import PLACE, square_of
from phasekeeper.service.foundry.profiles import digests, kept_by
from phasekeeper.service.foundry.saving import has_corrected_profile
from phasekeeper.service.foundry.sheets import sheet_values
from phasekeeper.service.foundry.stamps import NO_STAMP, Stamp, digest, flagged, nested, write_stamp
from phasekeeper.service.foundry.tokens import THIS_TOKEN


class WriteBack:
    """Is made after all corrections have been given."""

    def __init__(self, compared: Comparison, mirrored: MirroredCombatant) -> None:
        self.compared, self.exchange, self.token = compared, compared.exchange, compared.token
        self.mirrored = mirrored
        state = self.exchange.encounter.state
        self.combatant = state["combatants"][compared.actor]
        hurt = any(mirrored["values"][name] != track.fresh for name, track in mirrored["tracks"].items())
        #: Every browser gets what is written, so a hidden combatant's wounds wait for the end of the fight.
        self.secret = self.combatant["hidden"] and not (
            self.token.sent["player_owned"] or (state["ended"] and hurt)
        )
        self.wanted = held_values(self.combatant, mirrored, self.exchange.pixels)
        if self.token.height is None:
            del self.wanted["height"]
        if self.combatant["at"] is None or self.token.pixels is None:
            self.wanted = {key: value for key, value in self.wanted.items() if key not in PLACE}
        self.hidden_as = self._hidden_as()
        self.profile = self._profile_to_restore()

    def _hidden_as(self) -> list[bool]:
        """Whether the token and its row should each be hidden. One alone is enough, if that is how it was."""
        hidden, compared = self.wanted["hidden"], self.compared
        if "hidden" in compared.undecided or (hidden and compared.shown["hidden"]):
            return self.token.hidden_as
        return [hidden, hidden]

    def _profile_to_restore(self) -> Json | None:
        """The fight's own copy of the saved profile, if a correction, an undo or the GM's answer has called for it."""
        compared, kept = self.compared, kept_by(self.combatant)
        now = digest(self.combatant.get("external_profile"))
        changed = compared.stamped.get(KEPT_PROFILE, now) != now and not compared.is_edited("profile")
        wanted = (changed or compared.profile_refused) and kept != self.token.sent["profile"]
        return kept if wanted else None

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
                        compared.note_change(field, compared.shown[field], stamp[field])
            elif field in compared.shown:
                stamp[field] = compared.shown[field]
        return writes, stamp

    def _stamp(self, values: Json, over: Stamp = NO_STAMP) -> str:
        who = digest(self.combatant["character"])
        return write_stamp(Stamp(self.exchange.live.id, self.exchange.encounter.seq, values, who), over)

    def to_profile(self) -> Json | None:
        if self.profile is None:
            return None
        write = {"token": self.token.uuid, "profile": self.profile}
        return (
            write | {"corrected": True}
            if has_corrected_profile(self.exchange.live, self.combatant)
            else write
        )

    def to_token(self) -> Json | None:
        compared = self.compared
        writes, stamp = self._settle(list(ON_TOKEN))
        if "name" in compared.undecided:
            stamp |= pick(compared.token_stamp, "name")
        else:
            stamp["name"] = digest(stamp["name"])
        stamp |= (
            pick(compared.token_stamp, HIDDEN_AS)
            if "hidden" in compared.undecided
            else {HIDDEN_AS: self.hidden_as}
        )
        stamp |= {
            THIS_TOKEN: digest(self.token.uuid),
            KEPT_PROFILE: digest(self.combatant.get("external_profile")),
        }
        if self.profile is not None:
            with suppress(Refusal):
                stamp["profile"] = digests(self.token.profile(self.exchange.later.pack, self.profile))
        if compared.proposed:
            stamp[PROPOSED] = compared.proposed
        changes = pick(writes, "name", "level")
        if self.hidden_as[0] != self.token.hidden_as[0]:
            changes["hidden"] = self.hidden_as[0]
        if not (writes or changes) and stamp == compared.token_stamp:
            return None
        changes |= flagged(stamp=self._stamp(stamp))
        changes |= self.token.changes_to(writes, self.combatant["span"])
        write = {"token": self.token.uuid, "changes": changes}
        # Its corner shifts with its shape, though its first hex stays.
        shifts = "shape" in self.wanted and writes.keys() & {"span", "shape"}
        if "at" in compared.undecided or not (shifts or writes.keys() & {"at", "elevation"}):
            return write
        *turns, last = self._waypoints(moved="at" in writes or bool(shifts))
        return write | {"waypoints": [*turns, last | pick(changes, "elevation")]}

    def _waypoints(self, moved: bool) -> list[Json]:
        """A move is walked, so that the token sees what it would on its way. Anything else is a jump."""
        goal = self.token.corner_at(self.wanted) if moved else pick(self.token.sent["source"], "x", "y")
        if not (moved and (way := self._way_walked())):
            return [goal | {"action": "displace"}]
        return [*(self.token.corner_at(self.wanted | {"at": cell}) for cell in _corners(way)[:-1]), goal]

    def _way_walked(self) -> list[list[int]] | None:
        """The last command's, if that took it from where its token is. A rider's runs beside its mount's."""
        encounter, shown = self.exchange.encounter, self.compared.shown.get("at")
        result, state = encounter.log[encounter.seq].result, encounter.context().state
        if not (shown and self.token.pixels and result.get("path") and result.get("from")):
            return None
        way, mover, at = [result["from"], *result["path"]], result.get("actor", ""), self.combatant["at"]
        if mover in state.combatants and self.compared.actor in riders_of(state, mover):
            grid = self.token.pixels.grid
            (x0, y0), (x1, y1) = grid.centre(way[-1]), grid.centre(at)
            way = [grid.cell_at((x + x1 - x0, y + y1 - y0)) for x, y in map(grid.centre, way)]
        way = [list(cell) for cell in way]
        return way if (way[0], way[-1]) == (square_of(shown), at) else None

    def to_sheet(self) -> Json | None:
        """A secret combatant's stamp holds only what Foundry already shows."""
        sheet, compared = self.token.sheet, self.compared
        writes, stamp = self._settle(list(sheet_values(self.mirrored)), writable=not self.secret)
        written = (
            []
            if self.secret
            else [name for name in self.mirrored["values"] if name not in compared.undecided]
        )
        values = {name: stamp[name] for name in written if sheet.flagged.get(name) != stamp[name]}
        paths, shown = sheet.paths(), sheet.shown(self.mirrored)
        changes = {paths[name]: value for name, value in writes.items() if name in paths and name in shown}
        # So that a later fight can tell our mark of defeat from the GM's own.
        stamp["defeated"] = not self.secret and self.wanted["defeated"]
        if not values and not changes and stamp == compared.sheet_stamp:
            return None
        flags = {"values": nested(values)} if values else {}
        stamped = self._stamp(stamp, over=sheet.stamp)
        return {"token": self.token.uuid, "changes": changes | flagged(**flags, valuesStamp=stamped)}

    def to_row(self, ranks: dict[str, int] | None) -> Json | None:
        """`ranks` is None where Foundry's initiative is to be left alone."""
        row, compared = self.token.sent["combatant"], self.compared
        _, stamp = self._settle(["defeated"], writable=not self.secret)
        wanted: Json = {} if ranks is None else {"initiative": ranks.get(compared.actor)}
        wanted["hidden"] = self.hidden_as[1]
        write: Json = {"token": self.token.uuid}
        if "defeated" in compared.undecided:
            stamp |= pick(compared.row_stamp, "status")
        else:
            wanted["defeated"] = stamp["defeated"]
            # The status is the actor's, and so may be showing another fight's defeat.
            due = compared.status_was_toggled or stamp["defeated"] != compared.row_stamp.get("defeated")
            if due and row["status"] not in (None, stamp["defeated"]):
                write["status"] = stamp["defeated"]
            stamp["status"] = write.get("status", row["status"])
        changes = {key: value for key, value in wanted.items() if row[key] != value}
        unlisted = self.combatant["hidden"] or self.exchange.encounter.state["ended"]
        badge = None if unlisted else self.mirrored["badge"]
        flags: Json = {} if badge == row["badge"] else {"badge": badge}
        if stamp != compared.row_stamp:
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
