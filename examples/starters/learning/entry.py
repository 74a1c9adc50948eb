"""Q-learning on a table, with real features rounded to a coarse grid."""
import json
import random
import sys
from collections import defaultdict

RATE, DISCOUNT, EXPLORATION, GRID = 0.2, 0.98, 0.5, 5


def values(observation):
    return table[tuple(int(feature * GRID // 1) for feature in observation)]


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "init":
        random.seed(message["seed"])
        actions = range(message["actions"])
        table = defaultdict(lambda: [0.0 for _ in actions])
    elif message["type"] == "turn":
        training, last = message["phase"] == "training", message["last"]
        if training and last:
            future = 0 if last["terminated"] else max(values(last["observation"]))
            row[move] += RATE * (last["reward"] + DISCOUNT * future - row[move])
        row = values(message["observation"])
        explores = training and random.random() < EXPLORATION
        move = random.choice([a for a in actions if explores or row[a] == max(row)])
        # stdout is for replies alone; print(..., file=sys.stderr) goes to your log.
        print(json.dumps({"move": move}), flush=True)
