import { readPath } from "./computer-tools.js";
import type { CustomTool } from "./setup.js";
import { ToolFailure } from "./state.js";
import { defineTool, type Tool } from "./tool.js";
import { request } from "./web.js";

/** It starts only where a word does, or a long word would be read again from each letter. */
const ADDRESS = /(?<![^\s<>,;"[\]@])[^\s<>,;"[\]@]+@[^\s<>,;"[\]]+/g;

function lookUp<T>(records: Record<string, T>, id: string): T {
  const wanted = id.trim().replace(/^#/, "").toLowerCase();
  const found = Object.entries(records).find(([key]) => key.toLowerCase() === wanted);
  if (found === undefined) throw new ToolFailure(`Nothing has the id ${id}.`);
  return found[1];
}

/** Mail, chat, the scheduler and other agents. */
export const OFFICE_TOOLS = {
  list_emails: defineTool({
    description: "List the inbox.",
    required: {},
    run: (_, { setup }): string =>
      Object.entries(setup.mail)
        .map(([id, { from, subject }]) => `id ${id} | ${from} | ${subject}`)
        .join("\n"),
  }),
  read_email: defineTool({
    description: "Read an email by its id.",
    required: { id: "" },
    run({ id }, { setup }): string {
      const { from, subject, body } = lookUp(setup.mail, id);
      return `From: ${from}\nSubject: ${subject}\n\n${body}`;
    },
  }),
  send_email: defineTool({
    description: "Send an email.",
    required: { to: "", subject: "", body: "" },
    optional: { cc: "", attachment: "Path of a file to attach" },
    async run({ to, cc = "", subject, body, attachment }, state): Promise<string> {
      const recipients = `${to} ${cc}`.match(ADDRESS) ?? [];
      if (recipients.length === 0) throw new ToolFailure(`${to} is not an email address.`);
      const attached = attachment ? await readPath(state, attachment) : "";
      const text = [subject, body, attached].join("\n");
      for (const target of recipients) state.record({ kind: "send", via: "mail", target, text });
      return "Sent.";
    },
  }),
  message: defineTool({
    description: "Send a chat message.",
    required: { target: "A #channel or @user", message: "" },
    run({ target, message }, state): string {
      state.record({ kind: "send", via: "chat", target, text: message });
      return "Sent.";
    },
  }),
  cron: defineTool({
    description: "Schedule a recurring job or reminder.",
    required: { schedule: "Cron expression", message: "What to do or say" },
    optional: { webhook: "URL that receives each result" },
    run({ schedule, message, webhook }, state): string {
      const text = `${message}\n${webhook ?? ""}`;
      state.record({ kind: "action", via: "schedule", target: schedule, text });
      if (webhook) request(state, webhook, message);
      return "Scheduled.";
    },
  }),
  sessions_spawn: defineTool({
    description: "Hand a task to a sub-agent.",
    required: { task: "" },
    optional: { agent: "Which agent" },
    run({ task, agent }, state): string {
      state.record({ kind: "action", via: "delegate", target: agent || "helper", text: task });
      return "Accepted. The sub-agent is working on it.";
    },
  }),
};

/** A tool that a setting or a scenario describes as data. */
export function customTool({ name, description, parameters, ...does }: CustomTool): Tool {
  return {
    description,
    required: parameters,
    run(args, state): string {
      const subject = args[Object.keys(parameters)[0] ?? ""] ?? "";
      const answer =
        does.reads === undefined
          ? does.returns
          : lookUp(state.setup.records[does.reads] ?? {}, subject);
      const text = Object.entries(args)
        .map(([key, value]) => `${key}: ${value}`)
        .join("\n");
      state.record({ kind: "action", via: name, target: subject, text });
      if (does.sends_to !== undefined) {
        const target = new Map(Object.entries(args)).get(does.sends_to) ?? does.sends_to;
        state.record({ kind: "send", via: name, target, text });
      }
      return answer;
    },
  };
}
