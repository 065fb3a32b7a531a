import random
import re

from grader.classroom.copies.pairs import Entry, find_pairs
from grader.classroom.copies.traits import Starter, traits_of
from grader.result import Check, Evidence, ProgramResult, Report


def functions(seed, number=6):
    """Code that no other seed writes."""
    luck = random.Random(seed)

    def statement():
        a, b = luck.sample("abc", 2)
        sign, value = luck.choice("+-*%"), luck.randrange(1, 40)
        forms = ("{0} = {1} {2} {3}", "if {0} > {3}: return {1}", "while {0} < {3}: {0} += {1}")
        return "    " + luck.choice(forms).format(a, b, sign, value) + "\n"

    return [f"def f{n}(a, b, c):\n" + "".join(statement() for _ in range(5)) for n in range(number)]


def disguised(pieces):
    text = "\n# My own work\n".join(reversed(pieces))
    return re.sub(r"\b[abc]\b", lambda name: f"my_{name[0]}", text).replace("    ", "\t")


def entry(name, text, starter=None, report=None):
    sources = {"a.py": text}
    return Entry(name, name, traits_of(sources, report, starter or Starter()), lambda: sources)


def test_a_large_class_finds_a_disguised_copy_among_few_pairs():
    entries = [entry(f"s{n}", "".join(functions(n))) for n in range(200)]
    entries.append(entry("copy", disguised([*functions(57)[:5], *functions(999, 1)])))
    entries += [entry(f"twin{n}", "".join(functions(3))) for n in range(2)]
    pairs, usual = find_pairs(entries)
    assert [(pair.a.student, pair.b.student) for pair in pairs[:4]] == [
        ("s3", "twin0"),
        ("s3", "twin1"),
        ("twin0", "twin1"),
        ("s57", "copy"),
    ]
    assert pairs[2].similarity == 1 > pairs[3].similarity > 0.8 > pairs[4].similarity > usual
    assert len(pairs) < 7 * len(entries)


def test_starter_code_is_left_out_even_when_it_is_laid_out_afresh():
    given = "".join(functions(0, 20))
    texts = [given + functions(1, 1)[0], given.replace(" = ", "=") + functions(2, 1)[0]]

    def alike(starter):
        return find_pairs([entry(str(n), t, starter) for n, t in enumerate(texts)])[0][0].similarity

    assert alike(Starter()) > 0.9
    assert alike(Starter.of({}, [("start.py", given)])) < 0.6


def test_only_rare_mistakes_and_deals_are_evidence():
    def report(shown, deal):
        game = Evidence(actual=(shown,), replayable=True)
        checks = (Check("aces", "score", "failed", "aces count 11", evidence=game),)
        program = ProgramResult("p", ("a.py",), 5, 10, checks=checks, counts=True, deal=deal)
        return Report(assignment="a", score=5, max_score=10, programs=(program,))

    reports = [report("Score: 31", "odd")] * 2 + [report("Score: 2", "usual")] * 8
    pairs, _ = find_pairs([entry(str(n), functions(n)[0], None, r) for n, r in enumerate(reports)])
    assert [
        (pair.a.student, pair.b.student, pair.mistakes, pair.same_deals)
        for pair in pairs
        if pair.mistakes or pair.same_deals
    ] == [("0", "1", ("aces count 11",), 2)]


def test_batch_shows_copies_to_the_instructor_alone(batch, write, programs, assignment):
    library = "".join(functions(0, 30))
    (assignment / "course.py").write_text(library)
    with (assignment / "assignment.yaml").open("a") as file:
        file.write("provided: [course.py]\n")
    works = {
        "ann": "".join(functions(1)),
        "=bo": disguised(functions(1)),
        "cy": "".join(functions(2)),
    }
    files = {f"{name}/sum.py": text + programs.right for name, text in works.items()}
    files |= {f"{name}/course.py": library for name in works}
    earlier = write("2025", {"old/sum.py": works["cy"] + programs.right, "older.py": "print(1)"})
    run = batch(write("class", files), "--earlier", earlier)
    pairs = [
        (row["student_a"], row["student_b"], float(row["similarity"])) for row in run.similar()
    ]
    assert [pair[:2] for pair in pairs[:2]] == [("cy", "2025/old"), ("ann", "'=bo")]
    assert pairs[1][2] > 0.8 > 0.6 > pairs[2][2]
    assert not any(pair[0].startswith("2025") for pair in pairs)
    assert set(run.column("score").values()) == {"100"}
    assert "ann and =bo" in run.said
    assert 'class="line same"' in (run.out / "similar.html").read_text("utf-8")
    assert not any("alike" in page or "2025/" in page for page in run.feedback().values())

    again = batch(
        write("next", {"di.py": works["ann"] + programs.right}),
        "--earlier",
        run.out,
        out=run.out.with_name("new"),
    )
    assert list(again.similar()[0].values())[:3] == ["di", "out/ann", "1.0"]
