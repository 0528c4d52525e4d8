"""All of a board's distant games and friends: messages in, messages and commands out."""

import os
from collections import Counter
from collections.abc import Iterator

from pegstar.distant import messages
from pegstar.distant.codes import key_of
from pegstar.distant.keeping import Keeping
from pegstar.distant.sealed_game import SealedGame
from pegstar.distant.sealing import Channel, Identity, Signer
from pegstar.distant.wishes import Wish
from pegstar.play.commands import Command, DistantNews, TakeUpDistant
from pegstar.play.distant.news import DistantGame, Said
from pegstar.play.distant.statement import ANY_SEAT, FREE, Statement, Terms
from pegstar.rules.parse import parse_position

MOST_OPEN, MOST_DONE, MOST_FRIENDS = 20, 10, 50
MOST_FORGOTTEN = 500


class Exchange:
    """It knows no network and no clock. Nothing is sent or shown before it has been kept."""

    def __init__(self, keeping: Keeping) -> None:
        self._keeping, self.contacts = keeping, keeping.contacts()
        self._identity = Identity(bytes.fromhex(self.contacts.seed))
        self.games = {game.party.key: game for game in keeping.games()}
        self.dropped = Counter[str]()
        self._friends = {one: self._identity.channel_with(one) for one in self.contacts.friends}
        self._shown: dict[str, DistantGame] = {}
        self._changed, self._unsent = {*self.games}, {*self.games}
        self._emptied: list[str] = []  # topics
        self._told: DistantNews | None = None

    @property
    def topics(self) -> set[str]:
        games = {f"{game.channel.root}/+" for game in self.games.values()}
        return games | {channel.topic(friend) for friend, channel in self._friends.items()}

    # In

    def wish(self, wish: Wish) -> None:
        secret = bytes.fromhex(wish.secret)
        if wish.name:
            self.contacts = self.contacts._replace(name=wish.name)
            self._keeping.keep_contacts(self.contacts)
        game = self.games.get(key_of(secret)) or self._begin(secret, bytes.fromhex(wish.seed), wish)
        own = game.party.own
        if not own.terms and (seats := [seat for seat in wish.seats if seat not in own.wants]):
            game.party.want(tuple(seats))
        game.wants_the_board = True
        self._changed.add(game.party.key)

    def _begin(self, secret: bytes, seed: bytes, wish: Wish | None = None) -> SealedGame:
        signer, terms = Signer(seed), None
        if wish and wish.start:
            seats = parse_position(wish.start).seats
            terms = Terms(wish.start, {s: FREE if s in wish.seats else signer.board for s in seats})
        own = Statement(signer.board, 0, self.contacts.name, self._identity.contact, terms=terms)
        game = self.games[key_of(secret)] = SealedGame(
            secret, signer, own, wish.friends if wish else ()
        )
        self._changed.add(game.party.key)
        return game

    def hear_the_table(self, said: Said) -> None:
        if not (game := self.games.get(said.key)):
            return
        if said.act:
            game.party.act(said.act)
        elif not game.speaks:
            game.party.want((ANY_SEAT,))
            game.wants_the_board = True
        self._changed.add(said.key)

    def receive(self, topic: str, sealed: bytes) -> None:
        root = topic.rpartition("/")[0]
        game = next((one for one in self.games.values() if one.channel.root == root), None)
        friend = next((one for one in self._friends.values() if one.root == root), None)
        if not sealed or (game and topic == game.channel.topic(game.party.board)):
            return  # a topic that was emptied, or this board's own
        if len(sealed) > messages.MOST_BYTES:
            self.dropped["oversized"] += 1
            return
        try:
            is_news = (
                self._take(game, topic, sealed) if game else self._invited(friend, topic, sealed)
            )
            self.dropped["stale"] += not is_news
        except ValueError:
            self.dropped["malformed"] += 1

    def _take(self, game: SealedGame, topic: str, sealed: bytes) -> bool:
        if is_news := game.take(messages.read_statements(game.channel.open(topic, sealed))):
            self._changed.add(game.party.key)
        return is_news

    def _invited(self, friend: Channel | None, topic: str, sealed: bytes) -> bool:
        if not friend:
            raise ValueError("no such topic was asked for")
        known = {*self.games, *self.contacts.forgotten}
        secrets = messages.read_invitations(friend.open(topic, sealed))
        room = MOST_OPEN - sum(not game.is_done for game in self.games.values())
        for secret in (new := [one for one in secrets if key_of(one) not in known][: max(room, 0)]):
            self._begin(secret, os.urandom(32))
        return bool(new)

    # Out

    def repeat(self) -> None:
        """The broker may have lost everything."""
        self._unsent |= {*self.games}

    def settle(self, connected: bool) -> list[Command]:
        """Keep what has changed, and return what the table must be told. May raise `OSError`."""
        for key in [key for key in self.games if key in self._changed]:
            game = self.games[key]
            illegal = game.party.illegal
            if shown := game.party.game():
                self._shown[key] = shown
                self._befriend(game, shown)
            self.dropped["illegal"] += game.party.illegal - illegal
            self._keeping.keep(game)
            self._changed.discard(key)
            self._unsent.add(key)
        self._forget_the_oldest()
        games = tuple(self._shown.values())
        news = DistantNews(games, connected, wakes=not self._told or games != self._told.games)
        commands: list[Command] = [news] if news != self._told else []
        for key, shown in self._shown.items():
            if self.games[key].wants_the_board and shown.mine:
                self.games[key].wants_the_board = False
                self._keeping.keep(self.games[key])
                commands.append(TakeUpDistant(key))
        self._told = news
        return commands

    def _befriend(self, game: SealedGame, shown: DistantGame) -> None:
        party, friends = game.party, dict(self.contacts.friends)
        for board in party.terms.owners.values() if party.terms and shown.mine else ():
            if (other := party.statements.get(board)) and other.contact != self._identity.contact:
                try:
                    self._friends[other.contact] = self._friends.get(
                        other.contact
                    ) or self._identity.channel_with(other.contact)
                except ValueError:  # no real key
                    continue
                friends[other.contact] = other.name or friends.get(other.contact, "")
        if friends != self.contacts.friends:
            self.contacts = self.contacts._replace(friends=dict([*friends.items()][-MOST_FRIENDS:]))
            self._keeping.keep_contacts(self.contacts)

    def _forget_the_oldest(self) -> None:
        """A game that is done is kept for a while, for boards that have not heard its end."""
        for key in [key for key, game in self.games.items() if game.is_done][:-MOST_DONE]:
            forgotten = [*self.contacts.forgotten, key][-MOST_FORGOTTEN:]
            self.contacts = self.contacts._replace(forgotten=forgotten)
            self._keeping.keep_contacts(self.contacts)
            self._keeping.forget(key)
            game = self.games.pop(key)
            self._shown.pop(key, None)
            self._unsent.discard(key)
            self._emptied.append(game.channel.topic(game.party.board))

    def outgoing(self) -> Iterator[tuple[str, bytes]]:
        """Topics and messages, each for the broker to retain."""
        ready, self._unsent = self._unsent - self._changed, self._unsent & self._changed
        games = [self.games[key] for key in self.games if key in ready]
        yield from (game.message() for game in games if game.speaks)
        for friend in {one for game in games for one in game.friends if one in self._friends}:
            inviting = [
                g.secret for g in self.games.values() if friend in g.friends and g.is_inviting
            ]
            channel = self._friends[friend]
            topic = channel.topic(self._identity.contact)
            yield topic, channel.seal(topic, messages.write_invitations(inviting))
        while self._emptied:
            yield self._emptied.pop(), b""
