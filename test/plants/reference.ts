// The rules as the contest's page words them: every plant takes every step, in a shuffled order.

const MOVES = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/** `seeds` and the returned `cells` hold a species or -1 for each square, row by row. */
export function referenceYear(genes, wrap, side, seeds, random) {
  const cells = [...seeds];
  const nextSeeds = seeds.map(() => -1);
  const plants = seeds.flatMap((species, square) =>
    species < 0 ? [] : [{ species, square, size: 1, energy: 0, read: 0, waiting: null }],
  );
  let orderMattered = false;
  for (let step = 1; step <= 40; step++) {
    const grownNow = new Set();
    random.shuffle(plants);
    for (const plant of plants) {
      plant.energy += plant.size;
      if (!plant.waiting) {
        if (plant.read === 20 && !wrap) continue;
        plant.waiting = genes[plant.species][plant.read++ % 20];
        plant.energy -= 1;
      }
      const letter = plant.waiting;
      if (plant.energy < (letter === "S" ? 5 : 3)) continue;
      plant.waiting = null;
      if (letter === "S") {
        if (nextSeeds[plant.square] < 0) plant.energy -= 5;
        nextSeeds[plant.square] = plant.species;
        continue;
      }
      const x = ((plant.square % side) + MOVES[letter][0] + side) % side;
      const y = (Math.floor(plant.square / side) + MOVES[letter][1] + side) % side;
      const target = y * side + x;
      if (grownNow.has(target)) orderMattered = true;
      if (cells[target] >= 0) continue;
      grownNow.add(target);
      cells[target] = plant.species;
      plant.square = target;
      plant.size += 1;
      plant.energy -= 3;
    }
  }
  return { cells, seeds: nextSeeds, orderMattered };
}
