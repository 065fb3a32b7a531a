"""Real programs, built and played through the command."""

import json

import pytest

# DOS suits, pauses that read characters, a screen that is cleared, and nothing that the handout
# asks of the source.
PLAIN_C = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int deck[52];
void wait_for_enter(void) {
    printf("Press a key . . . ");
    while (getchar() != '\n') {}
    system("clear");
}
void show(const char *title, int *cards, int count) {
    printf("%s\n", title);
    for (int i = 0; i < count; i++)
        printf("%3c%c", "23456789TJQKA"[cards[i] % 13], 3 + cards[i] / 13);
    printf("\n");
}
int lower(const void *a, const void *b) { return *(int *)a - *(int *)b; }
int main(void) {
    int size;
    srand(time(0));
    for (int i = 0; i < 52; i++) deck[i] = i;
    show("Before", deck, 52);
    wait_for_enter();
    for (int i = 0; i < 52; i++) {
        int other = rand() % 52, card = deck[i];
        deck[i] = deck[other];
        deck[other] = card;
    }
    show("After", deck, 52);
    printf("Size? ");
    scanf("%d", &size);
    getchar();
    for (int p = 0; p < 4; p++) show("Hand", deck + p * size, size);
    wait_for_enter();
    for (int p = 0; p < 4; p++) qsort(deck + p * size, size, sizeof(int), lower);
    for (int p = 0; p < 4; p++) show("Sorted", deck + p * size, size);
    return 0;
}
"""
WITH_ENUM = "enum Suit {CLUBS};" + PLAIN_C


@pytest.fixture
def grade(run_grader):
    def graded(path, *options):
        run = run_grader("grade", path, "--assignment", "card-shuffle", "--json", "-", *options)
        assert run.returncode == 0, run.stderr
        report = json.loads(run.stdout)
        program = report["programs"][0]
        checks = (c for c in program["checks"] if c["lost"] or c["status"] == "failed")
        faults = {check["id"]: check["status"] for check in checks}
        return report["score"], faults, [remark["message"] for remark in program["remarks"]]

    return graded


def test_only_a_missing_enum_costs_points_in_the_source(grade, write):
    score, faults, remarks = grade(write("plain", {"cards.c": PLAIN_C}))
    assert (score, faults) == (90, {"enumerated-types": "failed"})
    assert sorted(remark.partition(". ")[0] for remark in remarks) == [
        "No comment explains `wait_for_enter`, `show`",
        "The file does not start with a header comment",
        "The file is called cards.c",
        "The program has no class",
    ]


def test_a_crash_at_one_size_is_charged_once(grade, write):
    source = WITH_ENUM.replace("getchar();", "getchar(); if (size > 12) abort();")
    assert grade(write("crash", {"cards.c": source}))[:2] == (85, {"does-not-crash": "failed"})


def test_a_program_without_cards_earns_nothing(grade, write):
    score, faults, _ = grade(write("hello", {"hello.py": "print('Hello')"}))
    assert (score, faults["shows-output"]) == (0, "failed")


def test_a_hint_that_cannot_be_used_is_reported(grade, write):
    files = {"hello.c": "int main(void) {}", "hints.txt": "cards: 1..50\nanswer: 5\n"}
    remarks = grade(write("hinted", files), "--hint", "answers=5")[2]
    assert [remark for remark in remarks if "hint" in remark] == [
        "There is no hint called `answer`; the hints are answers, cards, ignore.",
        "The hint `answers` was not used: one of the answers must be SIZE.",
        "The hint `cards` was not used: it must list 52 different names.",
    ]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        # One game in 52 of a single size.
        ("if (size == 13 && deck[51] == 30) deck[51] = deck[0];", "dealt more than once"),
        # Fewer than one game in a thousand.
        ("if (size == 5 && deck[0] + 4 == deck[4] && deck[2] == 2) size--;", "shows 4 cards"),
    ],
)
def test_stacked_decks_bring_out_a_rare_fault(run_grader, write, fault, message):
    source = WITH_ENUM.replace("    getchar();", f"    getchar(); {fault}")
    run = run_grader("grade", write("rare", {"cards.c": source}), "--assignment", "card-shuffle")
    assert "85 / 100" in run.stdout and message in run.stdout


def test_a_course_names_its_own_file(run_grader, write):
    spec = 'format: 1\nname: lab3\nextends: card-shuffle\nsettings: {file_name: "lab3_{name}.c"}\n'
    course = write("course", {"assignment.yaml": spec})

    def about_the_name(name):
        submission = write(name, {f"{name}.c": WITH_ENUM})
        run = run_grader("grade", submission, "--assignment", course, "--json", "-")
        program = json.loads(run.stdout)["programs"][0]
        (check,) = (check for check in program["checks"] if check["id"] == "file-name")
        remarks = [each["message"] for each in program["remarks"] if "is called" in each["message"]]
        return check["title"], check["status"] == "passed", remarks

    title = "the file is called lab3_YourLastName.c"
    assert about_the_name("Lab03_Smith") == (title, True, [])
    assert about_the_name("Smith_306L8") == (
        title,
        False,
        ["The file is called Smith_306L8.c. The handout asks for lab3_YourLastName.c."],
    )


def test_a_file_name_with_an_unknown_placeholder_is_refused(run_grader, write):
    spec = 'format: 1\nname: lab3\nextends: card-shuffle\nsettings: {file_name: "{id}.cpp"}\n'
    run = run_grader("verify", write("course", {"assignment.yaml": spec}))
    assert run.returncode == 2 and "only `{name}`" in run.stderr
