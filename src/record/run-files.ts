/** The files in a run's folder, in the order in which they are made. */
export const RUN_FILES = {
  settings: "settings.json",
  journal: "results.jsonl",
  /** A model's replies, kept while a `redteam` run has anything to resume. */
  replies: "replies.jsonl",
  record: "run.json",
  report: "report.html",
} as const;

/** The most that a record may hold and be read again, in bytes: near the longest string in Node. */
export const RUN_FILE_LIMIT = 500 * 1024 * 1024;
