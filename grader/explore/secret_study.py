"""Learning from the reference's games which lines tell a secret, and what draws each stands for."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from grader.explore.exploration import Luck, Run, Secret, Telling
from grader.explore.lines import Line, Reader
from grader.explore.secrets import drawn_in, key_of

_LEAST_REPEATS, _LEAST_TOLD = 12, 3  # before a line is believed to tell the draws
_LEAST_SURE, _NEARLY = 0.3, 0.8  # that a line has a draw right; and beside the line that is best
_RARER = 3  # a line that comes so many times less often than another as good is passed over


def learn_secrets(runs: Sequence[Run], blind: Sequence[Run], read: Reader) -> dict[str, Secret]:
    """By the kind of line that follows the draws. `blind` runs share no luck but by chance."""
    lines = Counter(read(s.text).kind for run in runs for s in run.steps if s.what == "line")
    after_draws = Counter(drawn.kind for run in runs for drawn in drawn_in(run, read))
    opening = {kind for kind, times in after_draws.items() if times == lines[kind]}
    everywhere, by_chance = _samples(runs, opening, read), _samples(blind, opening, read)
    secrets = {}
    for opener, kinds in everywhere.items():
        length = min(len(luck) for samples in kinds.values() for luck, _ in samples)
        places = {kind: _fixed_places(samples) for kind, samples in kinds.items()}
        told = {k: [(key_of(line, places[k]), luck) for luck, line in kinds[k]] for k in kinds}
        varied = [kind for kind in kinds if len({key for key, _ in told[kind]}) >= _LEAST_TOLD]
        exact = [
            kind
            for kind in varied
            if _is_one_to_one(told[kind], length)
            and _repeats(by_chance[opener][kind], length) >= _LEAST_REPEATS
        ]
        if exact:
            pairs = sorted((p for kind in exact for p in told[kind]), key=lambda p: -len(p[1]))
            decides, draws = dict.fromkeys(exact, tuple(range(length))), dict(pairs)
        else:
            often = [kind for kind in varied if _repeats(kinds[kind], length) >= _LEAST_REPEATS]
            ways = {kind: _ways(told[kind], length) for kind in often}
            decides = _who_decides(ways, length)
            draws = {key: _usual(each) for kind in decides for key, each in ways[kind].items()}
        if decides:
            telling = {kind: Telling(places[kind], own) for kind, own in decides.items()}
            secrets[opener] = Secret(opener in opening, bool(exact), length, telling, draws)
    return secrets


_Samples = list[tuple[Luck, Line]]


def _samples(
    runs: Sequence[Run], opening: set[str], read: Reader
) -> Mapping[str, Mapping[str, _Samples]]:
    """For some draws, the first later line of each kind, in their round."""
    samples: dict[str, dict[str, _Samples]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        for drawn in drawn_in(run, read):
            first: dict[str, Line] = {}
            for step in run.steps[drawn.at + 1 :]:
                if (line := read(step.text)).kind == drawn.kind and drawn.kind in opening:
                    break
                if step.what == "line":
                    first.setdefault(line.kind, line)
            for kind, line in first.items():
                samples[drawn.kind][kind].append((run.luck[drawn.start : drawn.end], line))
    return samples


def _fixed_places(samples: _Samples) -> tuple[int, ...]:
    """Those of the line's values that the draws alone decide."""
    places = set(range(min(len(line.values) for _, line in samples)))
    first: dict[Luck, Line] = {}
    for luck, line in samples:
        other = first.setdefault(luck, line)
        if not (places := {at for at in places if line.values[at] == other.values[at]}):
            break
    return tuple(at for at in sorted(places) if len({x.values[at] for x in first.values()}) > 1)


def _repeats(samples: _Samples, length: int) -> int:
    shortest = [luck for luck, _ in samples if len(luck) == length]
    return len(shortest) - len({*shortest})


def _is_one_to_one(told: Sequence[tuple[str, Luck]], length: int) -> bool:
    """Whether each line has one shortest way to be drawn, and the longer ways bring nothing new."""
    shortest = {pair for pair in told if len(pair[1]) == length}
    keys, others = {key for key, _ in shortest}, {key for key, luck in told if len(luck) > length}
    return len(keys) == len(shortest) and 2 * len(others - keys) <= len(others)


def _ways(told: Sequence[tuple[str, Luck]], length: int) -> dict[str, list[Luck]]:
    ways = defaultdict(list)
    for key, luck in dict.fromkeys(pair for pair in told if len(pair[1]) == length):
        ways[key].append(luck)
    return ways


def _who_decides(
    ways: Mapping[str, Mapping[str, Sequence[Luck]]], length: int
) -> dict[str, tuple[int, ...]]:
    """The draws that each kind of line tells best. One that none tells goes with the others."""

    def sureness(kind: str, at: int) -> float:
        groups = [Counter(luck[at] for luck in each) for each in ways[kind].values()]
        again = sum(group.total() - 1 for group in groups)
        return sum(max(group.values()) - 1 for group in groups) / max(again, _LEAST_REPEATS)

    decides, untold = defaultdict(list), []
    for at in range(length):
        sure = {kind: sureness(kind, at) for kind in ways}
        least = max([_LEAST_SURE, *(_NEARLY * each for each in sure.values())])
        best = {kind: sum(map(len, ways[kind].values())) for kind in sure if sure[kind] >= least}
        for kind in (kind for kind in best if _RARER * best[kind] >= max(best.values())):
            decides[kind].append(at)
        untold += [] if best else [at]
    return {kind: (*own, *untold) for kind, own in decides.items()}


def _usual(ways: Sequence[Luck]) -> Luck:
    times = Counter(pair for luck in ways for pair in enumerate(luck))
    return max(ways, key=lambda luck: sum(times[pair] for pair in enumerate(luck)))
