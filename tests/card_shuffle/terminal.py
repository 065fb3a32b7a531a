"""A terminal for programs that are generators, and so need no process."""

from grader.api import End, Ending, Game, Mark, Randomness, Screen, Setup


class Terminal:
    """Plays a generator that yields what it prints, or None when it reads a line."""

    def __init__(self, program, world):
        self._program, self._world = program, world
        self._text, self._mark, self._marks, self.typed = "", 0, [], []
        self._ending = None
        self._run(None)

    def _run(self, line):
        try:
            while (text := self._program.send(line)) is not None:
                self._text, line = self._text + text, None
        except StopIteration:
            self._ending = End.EXITED
        except (ValueError, IndexError):
            self._ending = End.CRASHED

    def wait(self):
        return self._ending is None

    def type(self, line):
        self.typed.append(line)
        self._marks.append(Mark("typed", self._text.count("\n"), 0, line))
        self._text += line + "\n"
        self._mark = len(self._text)
        self._run(line)

    @property
    def fresh(self):
        return tuple(line.rstrip() for line in self._text[self._mark :].split("\n"))

    @property
    def screens(self):
        lines = tuple(line.rstrip() for line in self._text.split("\n"))
        return (Screen(lines, tuple(self._marks), False),)

    def finish(self):
        ending = Ending(self._ending or End.STOPPED)
        return Game(Setup(self._world), self.screens, tuple(self.typed), ending, Randomness())
