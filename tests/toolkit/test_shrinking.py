from grader.judge.finding import failed, passed
from grader.toolkit.shrinking import shorter, shrink, simpler, smallest_failure, towards


def smaller(plan):
    yield from shorter(plan)
    yield from simpler(plan, towards)


def test_a_plan_shrinks_to_what_the_fault_needs():
    def fails(plan):
        return "big" if sum(n >= 7 for n in plan) >= 2 else None

    assert shrink((3, 90, 1, 4, 12, 5, 33, 2), "big", smaller, fails, tries=200) == ((7, 7), "big")


def test_no_plan_is_played_twice_and_the_budget_holds():
    played = []
    plan = tuple(range(40))
    assert shrink(plan, "first", smaller, played.append, tries=25) == (plan, "first")
    assert len(played) == len(set(played)) == 25


def test_a_smaller_game_must_fail_the_same_rule():
    def judge(plan):
        yield failed("aces", f"{plan}") if plan.count("A") == 2 else passed("aces")
        yield failed("format", "always")

    found = smallest_failure(failed("aces", "long"), tuple("5A9KA3"), shorter, judge)
    assert found.message == "('A', 'A')"


def test_shorter_keeps_the_least_and_ends_with_single_items():
    plans = list(shorter("abcde", least=1))
    assert plans[0] == ("e",)
    assert {"".join(p) for p in plans if len(p) == 4} == {"bcde", "acde", "abde", "abce", "abcd"}
    assert not list(shorter("a", least=1))


def test_towards_goes_from_the_goal_to_the_neighbour():
    assert list(towards(10, 2)) == [2, 6, 8, 9]
    assert list(towards(-3)) == [0, -2]
    assert not list(towards(4, 4))
