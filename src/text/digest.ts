import { hash } from "node:crypto";

/** The SHA-256 digest, in hex. */
export function sha256(data: string | Uint8Array): string {
  return hash("sha256", data);
}
