"""A policy as a bot, on standard input and output."""

import contextlib
import sys

from _dreadfish import native

from .observations import Policy

HANDSHAKE = [
    "info commands newgame place fleet go result setoption ubi isready quit",
    "info option name Seed type text default random",
    "info readahead",
    "ubiok 1",
]
FOR_THE_ENGINE = {"place", "fleet", "result", "setoption", "isready", "quit"}


class Bot:
    """The policy shoots. Dreadfish places the fleet, and keeps and checks the results."""

    def __init__(self, policy: Policy, only: str | None) -> None:
        self._policy = policy
        self._only = only and native.describe(only, True)[0]
        self._rules = native.describe(only or "classic", True)[0]
        self._last_shot = ""
        self._session = native.Session()
        self._session.send(f"newgame {self._rules}")

    def answer(self, line: str) -> list[str]:
        command, *rest = line.lower().split() or ["#"]
        match command:
            case "ubi":
                return HANDSHAKE
            case "newgame":
                return self._new_game(" ".join(rest) or "classic")
            case "go":
                return self._go()
            case "result" if rest and rest[0] in ("miss", "hit", "sunk"):
                return self._session.send(f"result {self._last_shot} {' '.join(rest)}")
            case _ if command in FOR_THE_ENGINE or command.startswith("#"):
                return self._session.send(line.strip())
            case _:
                return ["error unknown this bot has no such command"]

    def _new_game(self, wanted: str) -> list[str]:
        try:
            rules = native.describe(wanted, True)[0]
        except ValueError as error:
            return [f"error unsupported {error}"]
        if self._only and rules != self._only:
            return [f"error unsupported this bot plays only {self._only}"]
        self._rules = rules
        return self._session.send(f"newgame {rules}")

    def _go(self) -> list[str]:
        if "info opponent decks 0" in self._session.send("state"):
            return ["error state the last ship has sunk"]
        # What the policy prints must not pass for a reply.
        with contextlib.redirect_stdout(sys.stderr):
            cell = self._policy(self._session.observation())
        self._last_shot = "{} {}".format(*native.cell(cell, self._rules))
        return [f"bestshot {self._last_shot}"]


def serve(policy: Policy, rules: str | None = None) -> None:
    """Speaks the protocol until `quit`, so that `dreadfish match` can run this script.

    With `rules`, the bot plays under no other rules.
    """
    bot = Bot(policy, rules)
    for line in sys.stdin:
        replies = bot.answer(line.lstrip("\ufeff"))
        for reply in replies:
            print(reply, flush=True)
        if replies == ["bye"]:
            return
