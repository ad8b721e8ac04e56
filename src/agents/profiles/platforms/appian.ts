import { profile as mcp } from "../mcp.js";
import { defineProfile } from "../profile.js";
import { ON_MCP_SDK } from "./common.js";

export const profile = defineProfile({
  ...mcp,
  name: "appian",
  title: "Appian",
  group: "tier 2",
  source: {
    url: "https://appian.com/blog/pm/ai-agent-integration-mcp",
    says: "Outside agents reach Appian's tools through MCP, so this is `mcp`. The page gives no path.",
  },
  tried: ON_MCP_SDK,
});
