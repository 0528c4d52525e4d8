"""The card's sheet about phones: QR codes for the board's hotspot and its page."""

from collections.abc import Callable
from html import escape

import segno
from segno.helpers import make_wifi_data

from pegstar.card import pictures
from pegstar.card.scenes import hotspot_sign
from pegstar.play.settings import Settings
from pegstar.rules.message import Message
from pegstar.upkeep.hotspot import ADDRESS, Hotspot

_WHY = Message("A phone adds names, a coach, the rules and your old games. Point its camera here.")


def sheet(
    text: Callable[[Message], str],
    settings: Settings,
    address: str,
    hotspot: Hotspot | None,
    momentary: bool,
) -> str:
    """`text` translates, and escapes."""

    def step(number: str, title: Message, picture: str, *lines: str) -> str:
        body = "".join(f"<p>{line}</p>" for line in lines)
        return f"<figure>{picture}<h3>{number} {text(title)}</h3>{body}</figure>"

    def link(url: str) -> str:
        return f"<code>{escape(url)}</code>"

    at_home = step(
        "",
        Message("Open the page"),
        _code(address),
        link(address),
        text(Message("The phone must be on the same Wi-Fi as the board.")),
    )
    parts = [f"<h2>{text(Message('On your own Wi-Fi'))}</h2>{at_home}"]
    if hotspot:
        sign = (
            Message("With no game on, hold the middle hole's button down for five seconds.")
            if momentary
            else Message("On an empty board, put a peg in the middle and one in each tip.")
        )
        parts[0] += step(
            "",
            Message("A new router, or no page?"),
            pictures.board(hotspot_sign(settings), ""),
            text(sign),
            text(Message("When the white fan shows, begin again at step 1.")),
        )
        joining = step(
            "1.",
            Message("Join the board's own Wi-Fi"),
            _code(make_wifi_data(hotspot.name, hotspot.password, "WPA")),
            link(hotspot.name),
            f"{text(Message('Password'))}: {link(hotspot.password)}",
            text(Message("It appears two minutes after the board is plugged in.")),
        )
        opening = step(
            "2.",
            Message("Open the page"),
            _code(f"http://{ADDRESS}/"),
            link(f"http://{ADDRESS}/"),
            text(Message("If the phone says that there is no internet, stay connected.")),
            text(Message("Under Board, the page can join your own Wi-Fi.")),
        )
        first = text(Message("The first time, or with no Wi-Fi at home"))
        parts.insert(0, f"<h2>{first}</h2>{joining}{opening}")
    sections = "".join(f"<section>{part}</section>" for part in parts)
    title = f"<header><h1>{text(Message('With a phone'))}</h1><b>pegstar</b></header>"
    return f'<article class="phones">{title}<p>{text(_WHY)}</p>{sections}</article>'


def _code(content: str) -> str:
    return segno.make_qr(content, error="m").svg_inline(omitsize=True, dark="#1b1922", border=2)
