import type { Finished } from "../../process/run-process.js";
import { maskSecrets } from "../../secrets/mask.js";
import { quote } from "../../text/printable.js";
import type { Copy } from "../blind/copy.js";
import { withoutCopyPath } from "../formats/paths.js";

/** The error for a scan that gave no result, with the scanner's last words. */
export function crash({ description, stderr }: Finished, copy: Copy, fault: string): Error {
  const lastLines = stderr.trim().split("\n").slice(-12).join("\n");
  const said = maskSecrets(withoutCopyPath(lastLines, copy)).slice(-600);
  return new Error(`The scanner ${description} and ${fault}.${said && ` ${quote(said, 700)}`}`);
}
