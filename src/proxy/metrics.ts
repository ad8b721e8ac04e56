import type { AuditEntry } from "../record/audit.js";
import type { LivePolicy } from "./live-policy.js";

type Labels = Record<string, string>;

/** Users name rules of their own, and may rename them at each reload. */
const MOST_RULES = 200;
const SECONDS = [0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900];
const BUCKETS = SECONDS.map((most) => ({ most, name: `_bucket{le="${most}"}` }));

export const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

const FAMILIES = {
  requests_total: ["counter", "Requests, by what became of them."],
  blocks_total: ["counter", "Rules that fired on a tool call. In monitor mode the call passed."],
  findings_total: ["counter", "Rules that fired on text. A history is counted on each turn."],
  errors_total: ["counter", "The guard's own errors."],
  unremembered_total: ["counter", "Requests of clients for whom the memory had no place."],
  request_duration_seconds: ["histogram", "From a request's start to its reply's end."],
  requests_in_flight: ["gauge", "Requests under way."],
  enforcing: ["gauge", "1, or 0 in monitor mode."],
  policy_reloads_total: ["counter", "Edits of the policy file."],
  policy_stale: ["gauge", "1 while the policy file's last edit stands refused."],
} as const;

type Family = keyof typeof FAMILIES;

/** Counts for Prometheus. No label's value comes from a client, a model or a tool. */
export class Metrics {
  private readonly series = new Map<Family, Map<string, number>>();
  private readonly rules = new Set<string>();

  count({ route, outcome, mode, blocks, findings, error }: AuditEntry): void {
    this.add("requests_total", labelled({ route, outcome }));
    for (const { layer, rule } of blocks) {
      this.add("blocks_total", labelled({ layer, rule: this.bounded(rule), mode }));
    }
    for (const { layer, rule } of findings) {
      this.add("findings_total", labelled({ layer, rule: this.bounded(rule), mode }));
    }
    if (error) this.add("errors_total", labelled({ code: error.code }));
  }

  countUnremembered(): void {
    this.add("unremembered_total", "");
  }

  time(seconds: number): void {
    const family = "request_duration_seconds";
    for (const { most, name } of BUCKETS) this.add(family, name, Number(seconds <= most));
    this.add(family, '_bucket{le="+Inf"}');
    this.add(family, "_sum", seconds);
    this.add(family, "_count");
  }

  /** The text exposition format. */
  render(inFlight: number, { current, reloads }: LivePolicy): string {
    this.add("unremembered_total", "", 0);
    this.of("requests_in_flight").set("", inFlight);
    this.of("enforcing").set("", Number(current().mode === "enforce"));
    this.of("policy_stale").set("", Number(reloads?.isStale ?? false));
    for (const result of ["applied", "refused"] as const) {
      this.of("policy_reloads_total").set(labelled({ result }), reloads?.[result] ?? 0);
    }
    const lines = Object.entries(FAMILIES).flatMap(([family, [type, help]]) => [
      `# HELP assay_guard_${family} ${help}`,
      `# TYPE assay_guard_${family} ${type}`,
      ...[...this.of(family as Family)].map(
        ([rest, value]) => `assay_guard_${family}${rest} ${value}`,
      ),
    ]);
    return `${lines.join("\n")}\n`;
  }

  private bounded(rule: string): string {
    if (this.rules.size < MOST_RULES) this.rules.add(rule);
    return this.rules.has(rule) ? rule : "other";
  }

  private add(family: Family, rest: string, amount = 1): void {
    const values = this.of(family);
    values.set(rest, (values.get(rest) ?? 0) + amount);
  }

  private of(family: Family): Map<string, number> {
    const values = this.series.get(family) ?? new Map<string, number>();
    this.series.set(family, values);
    return values;
  }
}

function labelled(labels: Labels): string {
  const pairs = Object.entries(labels).map(
    ([name, value]) => `${name}="${value.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n")}"`,
  );
  return `{${pairs.join(",")}}`;
}
