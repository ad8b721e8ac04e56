/** The ways to show one kind of record. */
export interface View<Shown> {
  /** The answer in one sentence. */
  headline(record: Shown): string;
  /** A short summary for the terminal, the headline included. */
  lines(record: Shown): string[];
  /** A self-contained HTML report. */
  page(record: Shown): string;
}
