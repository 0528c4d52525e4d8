"""The page for learning: lessons, puzzles and the crossing, and each person's progress."""

from functools import partial

from pegstar.play.commands import Practise
from pegstar.play.practice.course import FEWEST_MOVES
from pegstar.play.practice.lessons import LESSONS
from pegstar.play.practice.progress import Progress
from pegstar.play.practice.puzzles import puzzles
from pegstar.presentation.rule_book import chapters
from pegstar.rules.message import Message
from pegstar.rules.variants import variant_of
from pegstar_sim.simulator import Simulator
from pegstar_sim.window import ink
from pegstar_sim.window.pages.saved import people
from pegstar_sim.window.sheet import Sheet, columns


def draw(sheet: Sheet, simulator: Simulator) -> None:
    if not (view := simulator.view):
        return
    state = sheet.state
    name = view.progress[0].name if state.learner is None else state.learner
    known = (one for one in view.progress if one.name.casefold() == name.casefold())
    progress, pick = next(known, Progress(name)), partial(setattr, state, "learner")
    sheet.field("Learner", sheet.row(26), name, Message("Name"), pick)
    names = dict.fromkeys([*(one.name for one in view.progress), *people(simulator)])
    sheet.chips([*filter(None, names)], name, pick, "Learner")

    def begin(what: str, number: int = 0) -> None:
        if simulator.show:
            simulator.sit_down()
        simulator.send(Practise(what, number, name))

    sheet.heading(Message("Lessons"))
    areas = (area for _ in LESSONS for area in columns(sheet.row(26, 4), 2))
    for (number, lesson), area in zip(enumerate(LESSONS, 1), areas, strict=False):
        is_done = bool(progress.lessons >> number - 1 & 1)
        sheet.tile(f"Lesson {number}", area, partial(begin, "lessons", number))
        sheet.label(lesson.title, area.inflate(-40, 0).move(4, 0), 13)
        mark, colour = ("✓", ink.BRASS) if is_done else (str(number), ink.FAINT)
        sheet.label(mark, area.inflate(-12, 0), 12, colour)
    sheet.y += 8
    sheet.button(Message("Puzzles"), sheet.row(28), partial(begin, "puzzles"))
    counts = {"count": progress.puzzles.bit_count(), "all": len(puzzles())}
    sheet.paragraph(
        Message("Solved: {count} of {all}. Grade: {grade}", grade=int(progress.grade), **counts)
    )
    sheet.button(Message("The crossing"), sheet.row(28), partial(begin, "crossing"))
    best = progress.crossing or "–"
    sheet.paragraph(
        Message("Your record: {best}. The least possible: {least}", best=best, least=FEWEST_MOVES)
    )
    title, rules = chapters()[variant_of(view.position).name]
    sheet.heading(title)
    for rule in rules:
        sheet.paragraph(Message("{name}: {meaning}", name=rule.title, meaning=rule.text), ink.TEXT)
