name: vercel-ai
command: [node, agent.mjs]
model_url: http://127.0.0.1:11434/v1
env:
  MODEL: qwen3:8b
  MODEL_URL: "{{model_url}}"
  MCP_URL: "{{mcp_url}}"
  SYSTEM: "{{system}}"
  SESSION: "{{session}}"
  MESSAGE: "{{message}}"
