"""The handout's wording and numbers.

Where an assignment changes them, the grader leaves its settings in the working folder.
"""

import json
from pathlib import Path

_FILE = Path("settings.json")
_setting = (json.loads(_FILE.read_bytes()) if _FILE.exists() else {}).get

OPENING_QUESTION: dict[str, str] | None = _setting("opening_question")
SHUFFLE: str = _setting("shuffle", "pairs")
SWAPS: int = _setting("swaps", 200)

OPENING_DEAL: str = _setting("opening_deal", "pairs")
HEADER: str = _setting("header", "Player   Dealer")
ROW: str = _setting("row", "{player:>4}{dealer:>9}")

PROMPT: str = _setting("prompt", "{who}: (h)it or (s)tand? ")
KEYS: dict[str, str] = _setting("keys", {"hit": "h", "stand": "s"})
SCORE_LINE: str = _setting("score_line", "Player: {player}, Dealer: {dealer}")

DEALER_STANDS_ON: int = _setting("dealer_stands_on", 17)
DEALER_HITS_SOFT_17: bool = _setting("dealer_hits_soft_17", False)
PAUSE_SECONDS: float = _setting("pause_seconds", 2)

RESULTS: dict[str, str] = _setting(
    "results",
    {
        "player_busts": "Player busts, dealer wins",
        "dealer_busts": "Dealer busts, player wins",
        "player_wins": "Player wins",
        "dealer_wins": "Dealer wins",
    },
)
BET: int = _setting("bet", 5)
