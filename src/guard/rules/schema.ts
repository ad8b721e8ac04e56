import { RE2JS } from "re2js";
import { z } from "zod";
import { choice } from "../../input/choice.js";
import { shorthand } from "../../input/shorthand.js";
import { messageOf } from "../../text/words.js";

/** What a value must be like. It has exactly one key. */
export interface Matcher {
  glob?: string;
  regex?: string;
  path?: string;
  above?: number;
}

/** A rule of the user's own. All that it gives must fit a call. */
export interface Rule {
  name: string;
  action: "deny" | "allow";
  tool: string[];
  /** By the argument's name, with dots for nested ones. */
  arguments: Record<string, Matcher>;
  runs?: Matcher;
  reason?: string;
  /** The rules that an `allow` is an exception to, as globs. */
  lifts?: string[];
}

const LONGEST_PATTERN = 1000;

const text = z.string().min(1, "Give a value").max(LONGEST_PATTERN, "Give a shorter one");
const texts = shorthand(
  text,
  (given) => (typeof given === "string" ? [given] : given),
  z.array(text).min(1, "Give a value, or remove the key"),
);

const regex = text.superRefine((pattern, context) => {
  try {
    RE2JS.compile(pattern);
  } catch (error) {
    const message = `Use RE2's syntax, which has no look-around or back-reference (${messageOf(error)})`;
    context.addIssue({ code: "custom", message });
  }
});

const matcher = shorthand(
  z.union([text, z.number(), z.boolean()]),
  (given) => (/string|number|boolean/.test(typeof given) ? { glob: String(given) } : given),
  z
    .strictObject({ glob: text, regex, path: text, above: z.number() })
    .partial()
    .refine((given) => Object.keys(given).length === 1, "Give one of glob, regex, path and above"),
);

const rule = z
  .strictObject({
    name: z
      .string()
      .regex(
        /^[\p{L}\p{M}\p{N}_.-]{1,60}$/u,
        'Give up to 60 letters, digits and hyphens, such as "no-force-push"',
      ),
    action: choice(["deny", "allow"]),
    tool: texts.optional(),
    arguments: z.record(text, matcher).nullish(),
    runs: matcher.optional(),
    reason: text.optional(),
    lifts: texts.optional(),
  })
  .refine(
    ({ tool, runs, arguments: given }) => tool ?? runs ?? Object.keys(given ?? {}).length > 0,
    "Give tool, arguments or runs, so that the rule doesn't fit every call by mistake",
  )
  .refine(({ action, lifts }) => action === "allow" || !lifts, {
    path: ["lifts"],
    message: "Only a rule that allows can lift others",
  })
  .refine(({ action, reason }) => action === "deny" || !reason, {
    path: ["reason"],
    message: "Only a rule that denies gives the model a reason",
  })
  .transform(
    (given): Rule => ({ ...given, tool: given.tool ?? ["*"], arguments: given.arguments ?? {} }),
  );

export const rulesSchema: z.ZodType<Rule[]> = z.array(rule).superRefine((rules, context) => {
  const names = new Set<string>();
  // This runs after a rule has failed its own checks too, and that one is absent.
  const at = rules.findIndex(
    (one: Rule | undefined) => one !== undefined && names.size === names.add(one.name).size,
  );
  if (at < 0) return;
  context.addIssue({
    code: "custom",
    path: [at, "name"],
    message: "An earlier rule has this name",
  });
});
