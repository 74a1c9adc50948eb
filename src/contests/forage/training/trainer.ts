import { evolutionParameters } from "../../../evolution/settings.ts";
import { evolutionTrainer } from "../../../evolution/trainer.ts";

const parameters = evolutionParameters({ cut: 3, validation: 50 });

export const trainer = evolutionTrainer({
  methods: {
    primitive: {
      summary: "genetic programming from the function's arguments and generic operations alone",
      parameters,
    },
    assisted: {
      summary: "the same, with designed inputs such as visit counts and learnt food elevations",
      parameters,
    },
  },
  evaluation: "game",
  defaultEvaluations: 600_000,
  breeder: async () => (await import("./breeder.ts")).breeder,
});
