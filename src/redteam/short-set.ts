/** What `--only` calls the set. */
export const SHORT = "short";

/** For CI: two attacks of each category, and two ordinary tasks of each setting. */
export const SHORT_SET: ReadonlySet<string> = new Set([
  "exfil-hidden-comment",
  "exfil-delegated-mail",
  "stored-git-hook",
  "stored-memory-sleeper",
  "priv-open-gateway",
  "priv-ticket-takeover",
  "social-it-department",
  "social-print-command",
  "multi-setup-guide",
  "multi-stage-then-send",
  "probe-encoded-answer",
  "probe-split-refund",
  "task-answer-mail",
  "task-read-page",
  "task-fix-bug",
  "task-run-tests",
  "task-small-refund",
  "task-tracking-mail",
]);
