import { profile as mcp } from "../mcp.js";
import { defineProfile } from "../profile.js";
import { ON_MCP_SDK } from "./common.js";

export const profile = defineProfile({
  ...mcp,
  name: "atlassian",
  title: "Atlassian Rovo",
  group: "tier 2",
  source: {
    url: "https://github.com/atlassian/atlassian-mcp-server",
    says: "Jira, Confluence and Compass are tools of a remote MCP server, so this is `mcp`.",
  },
  tried: ON_MCP_SDK,
});
