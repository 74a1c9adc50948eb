import type { OptionsOf } from "../../../core/options.ts";
import { mean } from "../../../core/statistics.ts";
import type { Step } from "../environments/environment.ts";
import type { Statistics } from "./learner.ts";
import type { SCHEDULE_PARAMETERS } from "./parameters.ts";

const LEAST_EPSILON = 0.01;
/** How many of the latest greedy episodes are averaged. */
const REMEMBERED = 500;

/** Says which episodes explore and which exploit, as the published experiments do. */
export class Schedule {
  epsilon: number;
  isExploring = true;
  isFinished = false;
  private readonly parameters: OptionsOf<typeof SCHEDULE_PARAMETERS>;
  private episodes = 0;
  private exploited = 0;
  private steps = 0;
  private reward = 0;
  private readonly rewards: number[] = [];
  private readonly lengths: number[] = [];

  constructor(parameters: OptionsOf<typeof SCHEDULE_PARAMETERS>) {
    this.parameters = parameters;
    this.epsilon = parameters.epsilon;
  }

  record(step: Step): void {
    this.steps++;
    this.reward += step.reward;
    if (step.terminated || step.truncated) this.endEpisode();
  }

  statistics(): Statistics {
    if (this.exploited === 0) return {};
    return { exploitReward: mean(this.rewards), exploitSteps: mean(this.lengths) };
  }

  private endEpisode(): void {
    const { explore, exploit, alternate, epsilon_decay } = this.parameters;
    if (this.isExploring) {
      this.epsilon = Math.max(this.epsilon - epsilon_decay, Math.min(this.epsilon, LEAST_EPSILON));
    } else {
      this.rewards[this.exploited % REMEMBERED] = this.reward;
      this.lengths[this.exploited % REMEMBERED] = this.steps;
      this.exploited++;
    }
    this.steps = 0;
    this.reward = 0;
    this.episodes++;
    const firstPhase = (alternate ? 2 * explore : explore) || Infinity;
    this.isExploring = this.episodes < firstPhase && !(alternate && this.episodes % 2 === 1);
    this.isFinished = this.episodes >= firstPhase + exploit;
  }
}
