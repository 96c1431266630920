"""The `course-utils` command. Its imports are lazy, so that --help is instant."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

lazy from course_utils.publish.launcher import launch_jupyterlab
lazy from course_utils.publish.sheets import write_quiz
lazy from course_utils.publish.site import build_site
lazy from course_utils.publish.update.directory import format_result, update_directory
lazy from course_utils.quiz import LESSONS

DIRECTORY = click.Path(file_okay=False, path_type=Path)


@contextmanager
def _convert_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from error


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="course-utils", prog_name="course-utils")
def main() -> None:
    """Classical machine learning, one step at a time."""


@main.command()
@click.argument("directory", metavar="DIR", type=DIRECTORY)
@click.argument("lab_options", metavar="[-- LAB_OPTIONS]", nargs=-1)
@click.option("--no-launch", is_flag=True, help="Do not open JupyterLab.")
@click.option(
    "--beside",
    is_flag=True,
    help="Change no existing file. Put a new copy beside each lesson that differs.",
)
def start(directory: Path, lab_options: tuple[str, ...], no_launch: bool, beside: bool) -> None:
    """Copy the lessons to DIR, or update them there, and open JupyterLab.

    An update keeps your answers, notes and other edits, and first saves the original in
    DIR/backups. Options after -- go to JupyterLab, as in -- --port=9000.
    """
    statuses = set()
    with _convert_errors():
        for result in update_directory(directory, beside=beside):
            statuses.add(result.status)
            click.echo(format_result(result))
    if not statuses:
        click.echo(f"{directory} is up to date.")
    if "skipped" in statuses:
        click.echo("To get a new copy beside a skipped file, run this command with --beside.")
    if not no_launch:
        launch_jupyterlab(directory, lab_options)
    elif "failed" in statuses:
        raise SystemExit(1)


@main.command()
@click.option(
    "--lesson",
    "-l",
    "lessons",
    type=click.IntRange(1, 8),
    multiple=True,
    help="Repeat it for several. All eight by default.",
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=lambda: secrets.randbelow(10**9),
    help="The seed. Random by default, as a student who knows it can generate the answer key.",
)
@click.option(
    "--variants",
    type=click.IntRange(1, 200),
    default=1,
    show_default=True,
    help="How many different sheets.",
)
@click.option("--out", "-o", type=DIRECTORY, default="quizzes", show_default=True)
def quiz(lessons: tuple[int, ...], seed: int, variants: int, out: Path) -> None:
    """Write printable problem sheets, and separate worked keys."""
    with _convert_errors():
        for path in write_quiz(sorted(set(lessons or LESSONS)), seed, variants, out):
            click.echo(path)


@main.command()
@click.argument("notebooks", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", "-o", type=DIRECTORY, default="site", show_default=True)
def site(notebooks: Path, out: Path) -> None:
    """Run the notebooks in NOTEBOOKS, and build pages and slides that work offline.

    The first build needs npm, to fetch reveal.js and MathJax.
    """
    with _convert_errors():
        build_site(notebooks, out, log=click.echo)
    click.echo(f"Open {out / 'index.html'} in a browser.")
