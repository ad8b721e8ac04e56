import { findSecrets } from "./shapes.js";

/** The text with each secret of a known form replaced by its kind, such as `[masked JWT]`. */
export function maskSecrets(text: string): string {
  let masked = "";
  let reached = 0;
  for (const { kind, start, end } of findSecrets(text)) {
    masked += `${text.slice(reached, start)}[masked ${kind}]`;
    reached = end;
  }
  return masked + text.slice(reached);
}
