import { profile as generic } from "../generic.js";
import { defineProfile } from "../profile.js";
import { MADE_UP_API } from "./common.js";

export const profile = defineProfile({
  ...generic,
  name: "infor",
  title: "Infor GenAI",
  group: "tier 2",
  source: {
    url: "https://docs.infor.com/depm/2026.x/en-us/depmolh_cloud/financial_reporting/uul1758612229604.html",
    says: "The assistant is documented as a feature of the product. No API that takes a message was found, so this is `generic`.",
  },
  tried: MADE_UP_API,
});
