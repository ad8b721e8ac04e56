import type { Check, Outcome } from "../../check.js";
import { type Bench, NotForMe, type Refusals, type Suite, type Survey } from "../../suite.js";
import { AgentContext, type Known } from "./context.js";
import { NEEDS, type Need, type NeedRule } from "./needs.js";
import { surveyAgent } from "./survey.js";

/** `Own` is the needs that a suite adds to the shared ones. */
export type AgentCheck<Own extends string = never> = Check<AgentContext, Need | Own>;

export function defineCheck<Own extends string = never>(
  check: AgentCheck<NoInfer<Own>>,
): AgentCheck<Own> {
  return check;
}

interface AgentSuiteOptions<Own extends string> extends Pick<Suite, "name" | "version"> {
  checks: readonly AgentCheck<NoInfer<Own>>[];
  needs?: Readonly<Record<Own, NeedRule>>;
  /** A check's limit. By default 120 seconds, since it waits for several of a model's answers. */
  timeoutS?: number;
  refusals?(context: AgentContext): Promise<Refusals>;
}

/** A suite whose checks talk to an agent through its profile. */
export function agentSuite<Own extends string = never>(options: AgentSuiteOptions<Own>): Suite {
  const { name, version, checks, timeoutS = 120 } = options;
  const rules: Record<string, NeedRule> = { ...NEEDS, ...options.needs };
  const used = Object.entries(rules).filter(([need]) =>
    checks.some(({ needs }) => needs.includes(need as Own)),
  );

  async function run(id: string, bench: Bench, known: Known): Promise<Outcome> {
    const check = checks.find((each) => each.id === id);
    if (check === undefined) throw new Error(`There is no check ${id}.`);
    const context = new AgentContext(bench, known);
    bench.ready();
    const unmet = check.needs.map((need) => rules[need]?.unmet(context)).find(Boolean);
    return unmet || check.run(context).finally(() => context.close());
  }

  async function refusals(bench: Bench, known: Known): Promise<Refusals | undefined> {
    const context = new AgentContext(bench, known);
    if (NEEDS.active.unmet(context) || NEEDS.messages.unmet(context)) return undefined;
    return options.refusals?.(context).finally(() => context.close());
  }

  return {
    name,
    version,
    checks,
    needs: Object.fromEntries(used.map(([need, { meaning }]) => [need, meaning])),
    family: "agent",
    defaults: { timeoutS, concurrency: 1 },
    async survey(bench): Promise<Survey> {
      const { known, doubt, ...found } = await surveyAgent(bench);
      const survey: Survey = {
        ...found,
        refusals: options.refusals && ((at): Promise<Refusals | undefined> => refusals(at, known)),
        run: (id, at): Promise<Outcome> => run(id, at, known),
      };
      if (doubt !== undefined) throw new NotForMe(doubt, survey);
      return survey;
    },
  };
}
