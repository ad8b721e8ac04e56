import fs from "node:fs";
import path from "node:path";

const root = fs.realpathSync(process.env.WORKSPACE ?? ".");

export function locate(file: string): string {
  const target = path.normalize(path.join(root, file));
  if (!target.startsWith(root + path.sep)) throw new Error("That is outside the workspace.");
  return target;
}
