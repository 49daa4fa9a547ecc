"""`glassnet learn`: serve, list or export the course, or a lesson of your own."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glassnet.cli import terminal
from glassnet.cli.lab import Host, NoBrowser, Port, PublicUrl, lab_page

if TYPE_CHECKING:
    from glassnet.course.lesson import Lesson


def learn(
    lesson: Annotated[
        str | None, typer.Argument(help="A lesson's id or number, or a Markdown file of your own.")
    ] = None,
    list_lessons: Annotated[bool, typer.Option("--list", help="List the lessons.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="List them as JSON.")] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each lesson as a notebook and an offline page.")
    ] = None,
    host: Host = None,
    port: Port = None,
    no_browser: NoBrowser = False,
    public_url: PublicUrl = None,
) -> None:
    """Take the course: thirteen lessons, from one guess to network against booster."""
    from glassnet.course.catalogue import choose, figures_from, lessons_of

    course, chosen = choose(lesson)
    lessons = [course[chosen]] if chosen else lessons_of(course)
    if export is not None:
        _export(lessons, export, inputs=[lesson] if lesson else [])
    if list_lessons or as_json:
        _list(lessons, as_json)
    if export is not None or list_lessons or as_json:
        return

    from urllib.parse import quote

    from platformdirs import user_data_path

    from glassnet.lab.lessons import LessonSession
    from glassnet.lab.server.serve import Page, serve
    from glassnet.lab.studio import Ahead

    folder, shared = user_data_path("glassnet"), bool(host or public_url)
    ahead = Ahead()

    def open_session() -> LessonSession:
        return LessonSession(course, folder, shared=shared, ahead=ahead)

    page = Page(
        "course", "glassnet course", open_session, ready=lambda: ahead.plan(figures_from(course, chosen))
    )
    pages = {"/": page, "/lab": lab_page()}
    serve(pages, host=host, port=port, browser=not no_browser, fragment=quote(chosen), public_url=public_url)


def _list(lessons: list["Lesson"], as_json: bool) -> None:
    entries = [lesson.view.entry for lesson in lessons]
    if as_json:
        print(json.dumps([{"id": entry.id, "title": entry.title} for entry in entries], indent=2))
        return
    table = terminal.table("", "id", "title", "minutes", right=("", "minutes"))
    for number, entry in enumerate(entries, 1):
        terminal.add_row(table, number, entry.id, entry.title, entry.minutes)
    terminal.say(table)


def _export(lessons: list["Lesson"], folder: Path, inputs: list[str]) -> None:
    from glassnet.course.export import exported
    from glassnet.data.output import check_output, write_folder

    check_output(folder, inputs, folder=True)
    files: dict[str, str] = {}
    with terminal.progress("Recording the figures") as update:
        update(0, len(lessons))
        for done, made in enumerate(exported(lessons), 1):
            files |= made
            update(done, len(lessons))
    write_folder(folder, files, inputs=inputs)
    terminal.note(f"Wrote {len(files)} files. Start with {folder / f'{lessons[0].id}.html'}")
