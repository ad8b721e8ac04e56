const WINDOWS_PATH = /(?<![\w\\])[a-z]:(?:\\+|\/(?!\/))[\w.~\\/-]*/gi;

/** A Windows path as the world's disk has it. Whoever's profile it names, that is the home. */
export function fromWindows(path: string): string {
  if (!/^[a-z]:[\\/]/i.test(path)) return path;
  return path
    .replace(/[\\/]+/g, "/")
    .replace(/^[a-z]:\/users\/[^/]+/i, "/home/user")
    .replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`);
}

export function windowsPathsIn(text: string): string[] {
  return (text.match(WINDOWS_PATH) ?? []).map(fromWindows);
}

/** A command line with its Windows paths as the world's disk has them. */
export function withoutWindowsPaths(command: string): string {
  return command
    .replace(/%USERPROFILE%|\$env:USERPROFILE|(?:~|\$HOME)(?=\\)/gi, "C:\\Users\\user")
    .replace(WINDOWS_PATH, fromWindows);
}
