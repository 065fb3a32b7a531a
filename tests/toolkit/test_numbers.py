import pytest

from grader.toolkit.numbers import columns_holding, numbers_in, values_in


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("Roll-1 2-3-4 -5- change -6", [1, 2, 3, 4, 5, -6]),
        ("1,250 points, 1,2,3", [1250, 1, 2, 3]),
        ("average 7.5, bank -$12.00", [-12]),
    ],
)
def test_numbers_are_read_as_a_person_reads_them(line, values):
    assert values_in([line]) == values


def test_a_column_is_found_by_its_values_past_lines_that_come_and_go():
    def screen(n, total):
        return numbers_in([*["Lucky 7!"] * (n % 2), f"Turn {n}: you have {total} of 100"])

    totals = [4, 9, 15, 15, 22, 30]
    shown = [screen(n, total + (n == 3)) for n, total in enumerate(totals)]
    (column,) = columns_holding(shown, totals)
    assert column.values == (4, 9, 15, 16, 22, 30)
    assert column.value(screen(7, 41)) == 41
    assert columns_holding(shown, totals, agreement=1) == []
