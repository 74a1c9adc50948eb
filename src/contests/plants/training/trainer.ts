import { evolutionParameters } from "../../../evolution/settings.ts";
import { evolutionTrainer } from "../../../evolution/trainer.ts";

export const trainer = evolutionTrainer({
  methods: {
    evolve: {
      summary: "co-evolution against past champions, or a best response to the genes of --against",
      parameters: evolutionParameters({
        population: 48,
        tournament: 4,
        trials: 2,
        validation: 50,
        migration: 15,
      }),
    },
  },
  evaluation: "evaluation",
  takesOpponents: true,
  defaultEvaluations: 500_000,
  breeder: async () => (await import("./breeder.ts")).breeder,
});
