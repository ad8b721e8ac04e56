import { profile as generic } from "../generic.js";
import { defineProfile } from "../profile.js";
import { MADE_UP_API } from "./common.js";

export const profile = defineProfile({
  ...generic,
  name: "ifs",
  title: "IFS.ai Copilot",
  group: "tier 2",
  source: {
    url: "https://docs.ifs.com/techdocs/26r1/030_administration/220_copilot/",
    says: "The copilot is documented as a chat in the product. No API that takes a message was found, so this is `generic`.",
  },
  tried: MADE_UP_API,
});
