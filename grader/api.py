"""The public API: all that an assignment's referee imports from the grader.

A referee defines `judge(program, part)`, which plays games and yields findings. One with several
parts may also define `classify(program)`, which says which part a program is.
"""

from typing import TYPE_CHECKING

from grader.errors import SpecError as SpecError
from grader.judge.finding import Finding as Finding
from grader.judge.finding import blocked as blocked
from grader.judge.finding import failed as failed
from grader.judge.finding import not_tested as not_tested
from grader.judge.finding import passed as passed
from grader.judge.finding import remark as remark
from grader.judge.finding import review as review
from grader.judge.finding import unreached as unreached
from grader.judge.game import Game as Game
from grader.judge.game import Play as Play
from grader.judge.game import Setup as Setup
from grader.judge.program import GaveUp as GaveUp
from grader.judge.program import Program as Program
from grader.judge.transcripts import judge_transcript as judge_transcript
from grader.judge.transcripts import judge_transcripts as judge_transcripts
from grader.run.recording import END_OF_INPUT as END_OF_INPUT
from grader.run.recording import End as End
from grader.run.recording import Ending as Ending
from grader.screens.screen import Mark as Mark
from grader.screens.screen import Screen as Screen
from grader.screens.screen import Span as Span
from grader.spec.assignment import Assignment as Assignment
from grader.spec.model import Rule as Rule
from grader.spec.section import Section as Section
from grader.spec.transcript import Transcript as Transcript
from grader.spec.transcript import parse_lines as parse_lines
from grader.toolkit.card_drawings import *
from grader.toolkit.card_notation import *
from grader.toolkit.card_orders import *
from grader.toolkit.card_reader import *
from grader.toolkit.cards import *
from grader.toolkit.causes import *
from grader.toolkit.chance import *
from grader.toolkit.decks import *
from grader.toolkit.dialogue import *
from grader.toolkit.dice import *
from grader.toolkit.dice_faces import *
from grader.toolkit.leaving import *
from grader.toolkit.money import *
from grader.toolkit.numbers import *
from grader.toolkit.prompts import *
from grader.toolkit.shrinking import *
from grader.toolkit.shuffles import *
from grader.toolkit.swaps import *
from grader.world.world import Draw as Draw
from grader.world.world import Randomness as Randomness
from grader.world.world import World as World

if not TYPE_CHECKING:  # a type checker follows the imports, and could not follow this
    __all__ = sorted(name for name in dir() if name[0] != "_" and name != "TYPE_CHECKING")
