import pytest

from pegstar import parse_position
from pegstar.opponent import choose_move
from pegstar.opponent.match import ScheduledGame, play
from pegstar.rules.advice import LEVELS
from tests.opponent.positions import OPEN_CAMP, game

pytestmark = pytest.mark.usefixtures("clock")  # so that level 5 does not depend on the machine


def after(text, level):
    position = parse_position(f"rebels {text}")
    return position.play(choose_move(position, level, 0.02, seed=0))


@pytest.mark.parametrize("level", LEVELS)
def test_soldiers_close_a_trap(level):
    position = after("general=e3 soldiers=e4,e5,g2,k2,i7,i8,k5 turn=soldiers", level)
    assert position.places[0] == ("soldiers",)


@pytest.mark.parametrize("level", LEVELS)
def test_soldiers_shut_the_way_to_the_camp(level):
    assert str(choose_move(OPEN_CAMP, level, 0.02, seed=0)) == "i7-i8"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "position", ["general=i7 soldiers=i8,i6,g2,g3,k2,k3", "general=i3 soldiers=i2,g9,k9,i8"]
)
def test_the_general_takes_a_win(position, level):
    assert after(position, level).places[0] == ("general",)


@pytest.mark.parametrize("level", LEVELS)
def test_the_general_finds_an_open_road(level):
    end = game("rebels general=g7 soldiers=g2,i1,i2,k2,k3,m3", level, seconds=0.02)
    assert end[-1].places[0] == ("general",)
    assert len(end) <= 8


@pytest.mark.parametrize("level", LEVELS)
def test_soldiers_who_know_the_last_few_positions_bring_the_game_to_an_end(level):
    for seed in range(3):
        positions = [parse_position("rebels")]
        while not (now := positions[-1]).over:
            assert len(positions) < 300, now
            positions.append(
                now.play(choose_move(now, level, 0.005, seed, earlier=positions[-9:-1]))
            )


@pytest.mark.parametrize("general", "134")
def test_level_4_traps_any_general_in_thirteen_moves(general):
    end, moves, *_ = play(
        ScheduledGame(parse_position("rebels"), {"general": general, "soldiers": "4"})
    )
    assert end.places[0] == ("soldiers",)
    assert moves["soldiers"] <= 13
