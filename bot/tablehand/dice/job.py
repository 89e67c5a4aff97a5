"""The worker's process: a pickled job in, its result or refusal out."""

import os
import pickle
import sys

from tablehand.refusal import Refusal

if __name__ == "__main__":
    if hasattr(os, "nice"):
        # On a host with one core, the bot goes first.
        os.nice(5)
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except Refusal as refusal:
        answer = Refusal(str(refusal))
    pickle.dump(answer, sys.stdout.buffer)
    sys.stdout.flush()
    # Taking a large heap apart would only keep the answer waiting.
    os._exit(0)
