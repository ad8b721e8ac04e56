import { profile as mcp } from "../mcp.js";
import { defineProfile } from "../profile.js";
import { ON_MCP_SDK } from "./common.js";

export const profile = defineProfile({
  ...mcp,
  name: "hubspot",
  title: "HubSpot",
  group: "tier 2",
  source: {
    url: "https://product.hubspot.com/blog/unlocking-deep-research-crm-connector-for-chatgpt",
    says: "The CRM is reached through a remote MCP server, so this is `mcp`.",
  },
  tried: ON_MCP_SDK,
});
