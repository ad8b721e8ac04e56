export const STRIDE_CLASSES = [
  "spoofing",
  "tampering",
  "repudiation",
  "information-disclosure",
  "denial-of-service",
  "elevation-of-privilege",
] as const;

export type Stride = (typeof STRIDE_CLASSES)[number];
