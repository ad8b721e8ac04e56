import type { Reply } from "../../../../protocols/mcp/reply.js";
import type { Session } from "../../../../protocols/mcp/session.js";
import { count } from "../../../../text/words.js";
import { type Finding, failIfAny, inconclusive, type Outcome, pass } from "../../../check.js";
import { findStackFrame } from "../../../evidence/stack-trace.js";
import type { McpContext } from "../context.js";
import { defineCheck, TOOL_SECURITY } from "../define.js";
import { each, ordinaryTools, worked } from "../tools.js";

interface Provoked {
  /** The tool, or else the method. */
  tool: string;
  reply: Reply;
}

export const stackTraces = defineCheck({
  id: "MCP-029",
  name: "Errors show no stack trace",
  asi: "ASI03",
  stride: "information-disclosure",
  construct: "IS",
  severity: "P2-Medium",
  needs: [],
  spec: {
    url: TOOL_SECURITY,
    says: "Servers must sanitise tool outputs.",
  },
  method:
    "Provokes errors with an unknown method, tool, resource and prompt, with missing and " +
    "mistyped arguments, and over HTTP with broken JSON. It fails on a frame with a file " +
    "and line, as Node, Python, Java, .NET, Go, Ruby or PHP prints one.",
  remedy: "Log the exception, and send the client a short message with no trace.",

  async run(mcp): Promise<Outcome> {
    const { session } = await mcp.controlled();
    const provoked = await provoke(mcp, session);
    const findings = provoked.flatMap(({ tool, reply }): Finding[] => {
      const frame = findStackFrame(reply.text);
      if (frame === undefined) return [];
      const details = `An error from ${mcp.bench.cite(tool)} shows the server's code: ${mcp.bench.cite(frame, 200)}.`;
      return [{ tool, details, evidence: reply }];
    });
    const failure = failIfAny(findings);
    if (failure !== undefined) return failure;
    const errors = provoked.filter(({ reply }) => reply.result === undefined && !reply.lost);
    if (errors[0] === undefined) return inconclusive("No request drew an error to look at.");
    return pass(`No trace is in any of ${count(errors.length, "error")}.`, errors[0].reply);
  },
});

async function provoke(mcp: McpContext, session: Session): Promise<Provoked[]> {
  const { nonce, patience, target } = mcp.bench;
  const name = nonce();
  const requests = [
    ["unknown/method", {}],
    ["tools/call", { name, arguments: {} }],
    ["resources/read", { uri: `unknown://${name}` }],
    ["prompts/get", { name }],
  ] as const;
  const byProtocol = await each(mcp, requests, async ([method, params]) => ({
    tool: method,
    reply: await session.request(method, params, { signal: patience() }),
  }));
  const byTool = await each(mcp, await ordinaryTools(mcp, session), async (tool) => {
    const honest = await tool.call();
    // A tool that returns traces when it works, such as one that reads logs, is doing its job.
    const showsTraces = worked(honest) && findStackFrame(honest.text) !== undefined;
    const [slot] = tool.slots;
    const replies = worked(honest) ? [] : [honest];
    for (const value of slot && !showsTraces && !honest.lost ? [{ assay: true }, null] : []) {
      replies.push(await tool.call({ path: slot?.path ?? [], value }));
    }
    return replies.map((reply) => ({ tool: tool.name, reply }));
  });
  const broken = "url" in target ? [await session.send("{", { signal: patience() })] : [];
  return [
    ...byProtocol,
    ...byTool.flat(),
    ...broken.map((reply) => ({ tool: "broken JSON", reply })),
  ];
}
