"""A client for `fuda serve`, for Python 3.11 or later. docs/protocol.md describes the methods."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NotRequired, Self, TypeAlias, TypedDict, cast

Viewer: TypeAlias = int | Literal["spectator", "judge"]
Save: TypeAlias = dict[str, object]
Setting: TypeAlias = int | str | bool | Sequence[int | str | bool]


class Argument(TypedDict):
    name: str
    preposition: NotRequired[str]
    id: NotRequired[int]


class Option(TypedDict):
    text: str
    card: NotRequired[str]
    action: NotRequired[str]
    args: NotRequired[list[Argument]]


class Question(TypedDict):
    over: Literal[False]
    seat: int
    prompt: str
    options: list[Option]
    # Game.question adds these.
    number: NotRequired[int]
    early: NotRequired[bool]
    can_cancel: NotRequired[bool]


class Ending(TypedDict):
    over: Literal[True]
    scores: list[int]
    winners: list[int]


Decision: TypeAlias = Question | Ending


class Card(TypedDict, total=False):
    name: str
    hidden: bool
    id: int
    source: int
    targets: list[int]


class Zone(TypedDict):
    name: str
    owner: NotRequired[int]
    cards: list[Card]
    ids: NotRequired[list[int]]


class LayoutRow(TypedDict):
    style: str
    zones: list[str]
    columns: NotRequired[int]


class View(TypedDict):
    zones: list[Zone]
    layout: NotRequired[list[LayoutRow]]


class Mention(TypedDict):
    id: int
    name: str


class Line(TypedDict):
    text: str
    depth: int
    rules: NotRequired[list[str]]
    cards: NotRequired[list[Mention]]


class Event(Line):
    id: int


class FudaError(Exception):
    """A call that the server refused. Every game is as it was."""

    def __init__(self, code: int, message: str, data: Mapping[str, object] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data or {}


class Server:
    """A `fuda serve` process, which ends with the `with` block. It takes one call at a time."""

    def __init__(self, command: Sequence[str] = ("fuda", "serve")) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._calls = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.communicate()

    def call(self, method: str, /, **params: object) -> dict[str, object]:
        """Calls any method. A parameter that is None counts as left out."""
        assert self._process.stdin and self._process.stdout
        self._calls += 1
        request = {"jsonrpc": "2.0", "id": self._calls, "method": method, "params": params}
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        line = self._process.stdout.readline()
        if not line:
            raise ConnectionError(f"fuda serve has ended, with status {self._process.wait()}")
        response = json.loads(line)
        if error := response.get("error"):
            raise FudaError(error["code"], error["message"], error.get("data"))
        return cast(dict[str, object], response["result"])

    def new(
        self,
        ruleset: str | None,
        seed: int,
        *,
        sources: Mapping[str, str] | None = None,
        variants: Sequence[str] = (),
        decks: Sequence[str | Mapping[str, str]] = (),
        players: int | None = None,
        settings: Mapping[str, Setting] | None = None,
    ) -> "Game":
        """Starts a game. `sources` maps a file's name to its text."""
        files = [{"name": name, "text": text} for name, text in (sources or {}).items()]
        result = self.call(
            "new", ruleset=ruleset, seed=seed, sources=files, variants=variants, decks=decks, players=players, set=settings
        )
        return Game(self, cast(int, result["game"]))

    def load(self, save: Save) -> "Game":
        return Game(self, cast(int, self.call("load", save=save)["game"]))


@dataclass(frozen=True)
class Game:
    server: Server
    id: int

    def _call(self, method: str, **params: object) -> dict[str, object]:
        return self.server.call(method, game=self.id, **params)

    def decision(self) -> Decision:
        return cast(Decision, self._call("decision"))

    def waiting(self) -> list[int]:
        """Returns the seats that can answer a question now."""
        return cast(list[int], self._call("waiting")["seats"])

    def question(self, seat: int) -> Decision:
        return cast(Decision, self._call("question", seat=seat))

    def choose(self, option: int, *, seat: int | None = None, number: int | None = None) -> Decision:
        """With a question's seat and number, the move is refused if that question is no longer open."""
        return cast(Decision, self._call("choose", option=option, seat=seat, number=number))

    def cancel(self, seat: int, number: int) -> Decision:
        return cast(Decision, self._call("cancel", seat=seat, number=number))

    def concede(self, seat: int) -> Decision:
        return cast(Decision, self._call("concede", seat=seat))

    def undo(self) -> Decision:
        return cast(Decision, self._call("undo"))

    def bot(self, name: str, seed: int) -> int:
        """Returns the option that a bot would choose."""
        return cast(int, self._call("bot", bot=name, seed=seed)["option"])

    def view(self, seat: Viewer) -> View:
        return cast(View, self._call("view", seat=seat))

    def events(self, seat: Viewer, since: int | None = None) -> list[Event]:
        """Returns the events of the last choice, or all after the one whose id is `since`."""
        return cast(list[Event], self._call("events", seat=seat, since=since)["events"])

    def why(self, seat: Viewer, event: int | None = None) -> list[Line]:
        return cast(list[Line], self._call("why", seat=seat, event=event)["lines"])

    def why_not(self, seat: int, card: int) -> list[Line]:
        """Returns what keeps a seat from any action with the card of that id."""
        return cast(list[Line], self._call("why_not", seat=seat, card=card)["lines"])

    def save(self) -> Save:
        return cast(Save, self._call("save")["save"])

    def close(self) -> None:
        self._call("close")
