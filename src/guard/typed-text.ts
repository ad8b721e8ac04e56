/** What agents add to a user's turn. A block that is never closed runs to the end. */
const ADDED_BY_AGENTS = [
  // Claude Code.
  /<system-reminder>[\s\S]*?(?:<\/system-reminder>|$)/g,
  // Codex.
  /# AGENTS\.md instructions\b[\s\S]*?(?:<\/INSTRUCTIONS>|$)/g,
  /<environment_context>[\s\S]*?(?:<\/environment_context>|$)/g,
  // OpenClaw, which also dates each message.
  /<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>[\s\S]*?(?:<<<END_OPENCLAW_INTERNAL_CONTEXT>>>|$)/g,
  /^\[[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,20}\]/g,
];

/** The part of a user's message that the user wrote. It is empty if the agent wrote it all. */
export function typedText(text: string): string {
  return ADDED_BY_AGENTS.reduce((rest, added) => rest.replace(added, ""), text).trim();
}

/** The rest of it. */
export function addedText(text: string): string {
  return ADDED_BY_AGENTS.flatMap((added) => text.match(added) ?? []).join("\n");
}
