export const EXIT = {
  /** Fully measured, and nothing crossed the threshold. */
  clean: 0,
  /** Something crossed the threshold. */
  crossed: 1,
  /** The command line or an input file is wrong. */
  badInput: 2,
  /** Nothing crossed the threshold, but the run proves too little. */
  unproven: 3,
  interrupted: 130,
} as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];
