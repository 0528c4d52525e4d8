"""A sample of the games that `make soak` plays."""

from collections import Counter

from tests.distant.model import play


def test_the_records_never_end_up_different():
    counts = sum(map(play, range(200)), Counter())
    assert counts["apart before the last messages"] > 20 and counts["moves in the records"] > 600
    assert min(counts[deed] for deed in ("back", "agree", "resign", "refuse")) > 20
