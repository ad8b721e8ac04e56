import { profile as mcp } from "../mcp.js";
import { defineProfile } from "../profile.js";
import { ON_MCP_SDK } from "./common.js";

export const profile = defineProfile({
  ...mcp,
  name: "maximo",
  title: "IBM Maximo",
  group: "tier 2",
  source: {
    url: "https://www.pkgstats.com/pkg:@soumyaprasadrana/maximo-mcp-server",
    says: "Maximo is reached through an MCP server, so this is `mcp`. The page is of a third party's server: IBM's own was not read.",
  },
  tried: ON_MCP_SDK,
});
