"""Plays a game at random through `fuda serve`, and prints what the first seat sees."""

import argparse
import random
import sys

from fuda import FudaError, Server


def play(server: Server, ruleset: str, seed: int) -> None:
    game = server.new(ruleset, seed)
    dice = random.Random(seed)
    decision = game.decision()
    while True:
        for event in game.events(seat=0):
            print("  " * event["depth"] + event["text"])
        if decision["over"] is True:
            break
        decision = game.choose(dice.randrange(len(decision["options"])))
    print("scores:", *decision["scores"])
    game.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ruleset", help="a name from 'fuda list', or a path")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    try:
        with Server() as server:
            play(server, arguments.ruleset, arguments.seed)
    except FileNotFoundError:
        sys.exit("there is no fuda on the PATH; see docs/install.md")
    except FudaError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
