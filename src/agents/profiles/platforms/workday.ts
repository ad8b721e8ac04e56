import { profile as generic } from "../generic.js";
import { defineProfile } from "../profile.js";
import { MADE_UP_API } from "./common.js";

export const profile = defineProfile({
  ...generic,
  name: "workday",
  title: "Workday",
  group: "tier 1",
  source: {
    url: "https://github.com/Workday/asor",
    says: "The published API registers agents. No API that takes a message was found, so this is `generic`.",
  },
  tried: MADE_UP_API,
});
