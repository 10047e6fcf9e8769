"""`rename`: the GM gives a fight another title, even once it has ended."""

from phasekeeper.engine.command import Command
from phasekeeper.engine.context import Context
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say


class Renamed(Record):
    title: str


class Rename(Command[Context, Renamed], kw_only=True):
    names = ("rename",)

    title: str

    def run(self, context: Context) -> Renamed:
        if not (title := self.title.strip()):
            raise Refusal("invalid", say("A title can't be empty."), path=["title"])
        context.state.title = title
        return Renamed(title)

    def tell(self, context: Context, result: Renamed) -> Renamed:
        return result

    def report(self, context: Context, result: Renamed) -> Report:
        return report(say("The fight is now called “{title}”", title=result.title))
