"""A scheduler that takes the first legal move, which belongs to the oldest intention."""
import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "init":
        nodes = message["nodes"]  # the forest: nodes[move["move"]] is a move's action
    elif message["type"] == "turn":
        move = message["moves"][0]
        # stdout is for replies alone; print(..., file=sys.stderr) goes to your log.
        print(json.dumps(move), flush=True)
