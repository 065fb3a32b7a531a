"""The questions that a program has asked so far, by which its next one is recognised."""

from __future__ import annotations

from itertools import takewhile

from .opening import ASKS_NAME, ASKS_TURNS, Opening, Role, Step
from .prompts import FAMILIAR, SAME, SIMILAR, Prompt, marked_keys
from .sitting import Match

_MOST_QUESTIONS = 20
_OFFERS_HISTORY = r"^(?!.*\b(?:again|another|new|play|quit|exit)\b).*(?:histor|summar|result|recap)"


class Memory:
    def __init__(self, opening: Opening) -> None:
        self.steps = list(opening.steps)
        self._questions = [opening.after or Prompt([])]  # each the first of a turn

    def step_like(self, prompt: Prompt, least: float) -> Step | None:
        best = max(self.steps, key=lambda step: prompt.likeness(step.prompt), default=None)
        return best if best and prompt.likeness(best.prompt) >= least else None

    def likeness(self, prompt: Prompt) -> float:
        """To a question about a die."""
        return max(map(prompt.likeness, self._questions))

    def note(self, question: Prompt) -> None:
        if self.likeness(question) < 1:
            self._questions = [question, *self._questions[:_MOST_QUESTIONS]]

    def may_ask_about_a_die(self, prompt: Prompt) -> bool:
        latest = self._questions[0]
        same_keys = bool(prompt.options) and prompt.options == latest.options
        pause = prompt.looks_like_pause and not latest.looks_like_pause
        return not pause and (self.likeness(prompt) >= SIMILAR or same_keys)

    def opens_a_game(self, prompt: Prompt) -> bool:
        """Whether this is, word for word, the question about the name or the turns."""
        repeated = (step for step in self.steps if prompt.repeats(step.prompt))
        return prompt.says(f"{ASKS_NAME}|{ASKS_TURNS}") and any(
            step.role in (Role.NAME, Role.TURNS) for step in repeated
        )

    def belongs_to_a_game(self, prompt: Prompt) -> bool:
        step = self.step_like(prompt, FAMILIAR)
        known = step is not None and step.role in (Role.NAME, Role.TURNS)
        return known or self.likeness(prompt) >= SAME or prompt.says(ASKS_TURNS)

    def setup_answer(self, prompt: Prompt, step: Step | None) -> str | None:
        """The answer to a question before a game's first roll; None if it wants the turns."""
        about_turns = prompt.says(ASKS_TURNS)
        if step is None:
            if prompt.looks_like_pause:
                return ""
            return prompt.options[0] if prompt.options and not about_turns else None
        mistaken = about_turns and prompt.likeness(step.prompt) < SAME
        return None if step.role is Role.TURNS or mistaken else step.answer

    def aside(self, prompt: Prompt, match: Match) -> str | None:
        """The answer to a pause or the like; None if this is the question about another game."""
        step, due = self.step_like(prompt, SAME), len(match.turns) < match.asked
        # The menu that a program opens with may also be how it offers another game.
        at_start = step in [*takewhile(lambda step: step.role is not Role.TURNS, self.steps)]
        if step and (step.role is Role.PAUSE or (step.role is Role.MENU and (due or not at_start))):
            return step.answer
        if prompt.looks_like_pause:
            return ""
        if prompt.yes and prompt.says(_OFFERS_HISTORY):
            return prompt.yes
        if due and len(match.turns) == 1 and not prompt.says(r"again|\bgame\b") and not step:
            answer = prompt.offered[0] if prompt.offered else ""
            self.steps.append(Step(prompt, Role.MENU if answer else Role.PAUSE, answer))
            return answer
        keys = prompt.options or marked_keys([prompt.line], plain_only=True)
        return None if keys or prompt.says(r"[?？]|again") else ""
