"""The progress bar of every long command. It is drawn only if standard error is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from apnap.cli.terminal import console, printable


class Bar:
    """One line, which starts again for each stage of the work."""

    def __init__(self, *, in_bytes: bool = False) -> None:
        screen = console(stderr=True)
        self.is_drawn = screen.is_terminal
        self._stage = ""
        if self.is_drawn:
            from rich import progress

            self._drawing = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.DownloadColumn() if in_bytes else progress.MofNCompleteColumn(),
                progress.TimeRemainingColumn(),
                console=screen,
                transient=True,
                redirect_stdout=False,
            )

    def __enter__(self) -> Self:
        if self.is_drawn:
            self._drawing.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_drawn:
            self._drawing.stop()

    def show(self, stage: str, done: int, total: int | None) -> None:
        if not self.is_drawn:
            return
        if stage != self._stage:
            for task in self._drawing.task_ids:
                self._drawing.remove_task(task)
            self._stage, self._task = stage, self._drawing.add_task(printable(stage), total=total)
        self._drawing.update(self._task, completed=done, total=total)


@contextmanager
def progress_bar(title: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar of one stage. It gives a function that is told how much more is done."""
    done = 0

    def advance(steps: int) -> None:
        nonlocal done
        done += steps
        bar.show(title, done, total)

    with Bar() as bar:
        advance(0)
        yield advance
