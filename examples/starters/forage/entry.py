"""A Fractal World forager. Each turn has the 5 x 5 view in "grid", with you at 12."""
import json
import random
import sys

heading = 14

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "init":
        random.seed(message["seed"])
    elif message["type"] == "turn":
        grid = message["grid"]
        # Keep going until blocked, and now and then turn anyway where there is no food.
        if grid[heading] < 0 or (message["last"] == 0 and random.random() < 0.025):
            heading = random.choice([c for c in range(25) if c != 12 and grid[c] >= 0] or [14])
        # stdout is for replies alone; print(..., file=sys.stderr) goes to your log.
        print(json.dumps({"move": heading}), flush=True)
