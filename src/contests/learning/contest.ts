import type { ContestFamily } from "../../core/contest.ts";
import { defineLearningContest } from "./define.ts";
import { ENVIRONMENT_IDS, findListing } from "./environments/catalogue.ts";
import { make } from "./environments/single.ts";
import { transitionsOf } from "./knowledge.ts";

const family: ContestFamily = {
  ids: ENVIRONMENT_IDS,
  create(id) {
    const listing = findListing(id);
    if (!listing) return undefined;
    return defineLearningContest({
      ...listing,
      id,
      make: (options) => make(id, options),
      transitions: (encoding, options) => transitionsOf(listing.rules(options), encoding),
    });
  },
};

export default family;
