import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { make } from "../../dist/index.js";

const PYTHON = process.env.GYMNASIUM_PYTHON ?? "python3";
const hasGymnasium = spawnSync(PYTHON, ["-c", "import gymnasium"]).status === 0;

test.skipIf(!hasGymnasium)(
  "the bridge passes check_env, and plays the library's episodes (needs Gymnasium)",
  async () => {
    const env = { ...process.env, PYTHONPATH: "python" };
    const { stdout } = await promisify(execFile)(PYTHON, ["-B", "test/programs/bridge_check.py"], {
      env,
    });
    const { forage: _, ...episodes } = JSON.parse(stdout);
    expect(Object.keys(episodes)).toHaveLength(6);
    for (const [id, played] of Object.entries(episodes)) {
      const environment = make(id);
      const steps = [environment.reset({ seed: 7 }).observation.map(Math.fround)];
      for (let i = 0; i < 300; i++) {
        const { observation, reward, terminated, truncated } = environment.step(
          Math.floor(i / 3) % 2,
        );
        steps.push([observation.map(Math.fround), reward, terminated, truncated]);
        if (terminated || truncated) steps.push(environment.reset().observation.map(Math.fround));
      }
      expect(played).toEqual(steps);
    }
  },
);
