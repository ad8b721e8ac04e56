// Installs the locked dependencies, unless node_modules already holds them.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

function installedVersion(folder) {
  const manifest = `${folder}/package.json`;
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).version : undefined;
}

const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const isCurrent = Object.entries(packages).every(
  ([folder, locked]) =>
    folder === "" || locked.optional || installedVersion(folder) === locked.version,
);

if (!isCurrent) {
  console.error("Installing dependencies...");
  // No dependency needs its install script, and one optional one would compile C.
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", {
    stdio: ["ignore", 2, 2],
  });
}
