// Logistics and the lift are one problem on two maps: a vehicle carries loads between places.
import { InputError } from "../../../core/errors.ts";
import type { Random } from "../../../core/random.ts";
import type { Literal } from "../forest.ts";
import type { ForestBuilder } from "../forest-builder.ts";
import type { Options } from "../options.ts";

interface Hop {
  readonly from: number;
  readonly to: number;
  /** What must hold for the way to be open. */
  readonly open: readonly Literal[];
}

interface Network {
  readonly vehicle: string;
  readonly load: string;
  readonly place: string;
  readonly places: number;
  /** The ways between two different places. The first is always open. */
  routes(from: number, to: number): Hop[][];
}

function addTransport(
  builder: ForestBuilder,
  options: Options,
  random: Random,
  network: Network,
): void {
  const { vehicle, place, places } = network;
  const declareOneOf = (count: number, chosen: number, name: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => builder.declare(name(index), index === chosen));
  const at = declareOneOf(places, random.below(places), (index) => `${vehicle}At${place}${index}`);
  const carrying = declareOneOf(options.capacity + 1, 0, (count) => `Carrying${count}`);

  function addGoTo(target: number): void {
    builder.goal(`GoTo${place}${target}`, [at[target]], () => {
      // The literature's rules skip no goal, so being there already needs a plan too.
      builder.actionPlan(`StayAt${place}${target}`, [at[target]], []);
      for (let origin = 0; origin < places; origin++) {
        if (origin === target) continue;
        network.routes(origin, target).forEach((hops, index) => {
          const context = [at[origin], ...hops.flatMap((hop) => hop.open)];
          builder.plan(`Route${index}From${origin}To${target}`, context, () => {
            for (const { from, to, open } of hops) {
              builder.action(`MoveFrom${from}To${to}`, [at[from], ...open], [at[from] ^ 1, at[to]]);
            }
          });
        });
      }
    });
  }

  /** Moves a load from `before` to `after`, with a plan for each count of loads on board. */
  function addHandling(
    name: string,
    where: number,
    before: Literal,
    after: Literal,
    change: 1 | -1,
  ): void {
    builder.goal(name, [after], () => {
      carrying.forEach((count, index) => {
        const changed = carrying[index + change];
        if (changed === undefined) return;
        builder.actionPlan(
          `${name}With${index}`,
          [before, at[where], count],
          [before ^ 1, after, count ^ 1, changed],
        );
      });
    });
  }

  for (let index = 0; index < options.trees; index++) {
    const load = `${network.load}${index}`;
    const source = random.below(places);
    const target = (source + 1 + random.below(places - 1)) % places;
    const waiting = builder.declare(`${load}At${place}${source}`, true);
    const aboard = builder.declare(`${load}Aboard`, false);
    const delivered = builder.declare(`${load}At${place}${target}`, false);
    builder.goal(`Deliver${load}`, [delivered], () => {
      builder.plan(`Carry${load}From${source}To${target}`, [waiting], () => {
        addGoTo(source);
        addHandling(`PickUp${load}`, source, waiting, aboard, 1);
        addGoTo(target);
        addHandling(`SetDown${load}`, target, aboard, delivered, -1);
      });
    });
  }
}

/** A ring of stops, with one-way shortcuts that open and close. */
export function addLogistics(builder: ForestBuilder, options: Options, random: Random): void {
  const { stops } = options;
  const clockwise = (from: number, to: number) => (to - from + stops) % stops;
  const distance = (from: number, to: number) => Math.min(clockwise(from, to), clockwise(to, from));
  const all = [...Array(stops).keys()];
  const pairs = all.flatMap((from) =>
    all.filter((to) => distance(from, to) > 1).map((to) => ({ from, to })),
  );
  if (options.shortcuts > pairs.length) {
    throw new InputError(
      `a ring of ${stops} stops has room for ${pairs.length} shortcuts, not ${options.shortcuts}. Lower shortcuts or raise stops.`,
    );
  }
  random.shuffle(pairs);
  const shortcuts = pairs.slice(0, options.shortcuts).map(({ from, to }) => ({
    from,
    to,
    open: [builder.declare(`ShortcutFrom${from}To${to}`, random.chance(0.5), true)],
  }));

  function byRing(from: number, to: number): Hop[] {
    const step = clockwise(from, to) === distance(from, to) ? 1 : stops - 1;
    return Array.from({ length: distance(from, to) }, (_, index) => ({
      from: (from + index * step) % stops,
      to: (from + (index + 1) * step) % stops,
      open: [],
    }));
  }

  addTransport(builder, options, random, {
    vehicle: "Truck",
    load: "Parcel",
    place: "Stop",
    places: stops,
    routes: (from, to) => [
      byRing(from, to),
      ...shortcuts
        .filter((cut) => distance(from, cut.from) + 1 + distance(cut.to, to) < distance(from, to))
        .map((cut) => [...byRing(from, cut.from), cut, ...byRing(cut.to, to)]),
    ],
  });
}

/** Miconic: the lift goes straight to any floor. */
export function addLift(builder: ForestBuilder, options: Options, random: Random): void {
  addTransport(builder, options, random, {
    vehicle: "Lift",
    load: "Passenger",
    place: "Floor",
    places: options.floors,
    routes: (from, to) => [[{ from, to, open: [] }]],
  });
}
