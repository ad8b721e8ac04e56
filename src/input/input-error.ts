/** Where in a user's file something is wrong. Lines and columns count from 1. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
  /** The text of that line. */
  excerpt?: string;
  /** How many characters of the line to underline. */
  length?: number;
}

/** The command line or an input file is wrong. The command prints it and exits with 2. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly at: Place | undefined;
  /** What to do next. */
  readonly hint: string | undefined;

  constructor(message: string, details: { at?: Place; hint?: string } = {}) {
    super(message);
    this.at = details.at;
    this.hint = details.hint;
  }
}
