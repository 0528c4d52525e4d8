"""What makes a story unlikely. The unit is one peg that is missing when another one lands."""

MISSING, STRAY = 1.0, 1.6  # for each hole that a story leaves wrong
PLAYED_AROUND = 0.05  # the same for a hole that play has gone on around
IF_SO = 0.3  # and for one that it has gone on around only if this story is true
NOW = 3  # how many times more a wrong hole counts while it is still wrong
LEFT_SO = 4  # the same, once people have stopped moving pegs

OUT_OF_ORDER = 3.0  # a peg that was lifted before the peg of the move before
PAST_A_STRAY = 6.0  # a move that is changed though another peg has landed since
FALLBACK = 2.8  # the last landing was no move after all
OTHER_COLOURS = 3.0  # the same holes, filled otherwise than the lights have shown
HIDDEN_END = 0.5  # a move into or out of a hole that is not believed
BACKWARD = 0.1  # for each step by which such a move falls short of the longest
LOST_IN_A_BUMP = 2.0
GIVEN_UP = 6.0  # a peg that is never put back
LAST_PEG = 10.0  # more, if it was the only one that its player still had to bring home
LEFT_THERE = 12.0  # one that is never taken out: that too is most likely a bad sensor
# A sensor that has only just gone bad. Any one slip of the hands must cost less while it lasts:
# a player who moves while the one before still holds a peg leaves three holes wrong.
NEW_FAULT = 15.0
LIES_THERE = 0.6  # the share of that, where a stray peg has already been seen in the hole
LONG_THERE = 0.3  # and where play has gone on around it
ECHO = 3.0  # one of two neighbours that change at once, as no two hands would have them
FINISHED = 16.0  # in favour of a story that explains why people have stopped
NEEDLESS = 4.0  # a bad sensor, for each move that fits exactly without one
IT_WORKS = 5.0  # a change in a hole that is taken to be dead or stuck

MARGIN = 20.0  # a guess that is so far behind is dropped
SLIPS = 9.0  # and so is one that is so far behind another which doubts the same sensors
CERTAIN = 6.0  # and one that is so far behind no longer casts doubt
