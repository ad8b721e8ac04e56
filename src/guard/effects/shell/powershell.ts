const CMDLET =
  /(?:^|[;|(&=])[ \t]{0,40}(?:(?:Get|Set|Add|Out|New|Remove|Copy|Move|Rename|Clear|Invoke|Send|Compress)-[A-Z]|(?:iwr|irm) )/im;
const WINDOWS_FORM =
  /\$env:\w|%(?:USERPROFILE|APPDATA)%|\[(?:System\.)?IO\.File\]::|(?:^|\s)(?:[A-Z]:|~|\.\w{0,20})\\[\w.]/i;

const FILE_METHODS: Record<string, string> = {
  write: "Set-Content",
  append: "Add-Content",
  read: "Get-Content",
  delete: "Remove-Item",
};

/** A shell tool doesn't say which shell it runs, so the command's own form has to. */
export function looksLikePowerShell(command: string): boolean {
  return CMDLET.test(command) || WINDOWS_FORM.test(command);
}

/** The common forms of PowerShell and cmd.exe, respelt so that a bash parser reads them. */
export function fromPowerShell(command: string): string {
  return command
    .replace(/`\r?\n/g, " ")
    .replaceAll("`", "")
    .replaceAll("\\", "/")
    .replace(/\$env:(\w+)|%(\w+)%/gi, (_, inPowerShell, inCmd) => `$${inPowerShell ?? inCmd}`)
    .replace(
      /\[(?:System\.)?IO\.File\]::(Write|Append|Read|Delete)\w{0,20}\(([^()]{0,4096})\)/gi,
      (_, method: string, given: string) =>
        `(${FILE_METHODS[method.toLowerCase()]} ${given.replaceAll(",", " ")})`,
    )
    .replace(/\[[\w.]{1,60}\]::(?:\w{1,40}\.?){1,2}\(/g, "(echo ")
    .replace(
      /@\{([^{}]{0,4096})\}/g,
      (_, pairs: string) => `(echo ${pairs.replace(/[;\n]/g, " ")})`,
    )
    .replace(/\$(\w{1,80}) {0,8}= {0,8}([^;\n]+)/g, (_, name: string, value: string) =>
      /^["'$\d(]/.test(value) ? `${name}=${value}` : `${name}=(${value})`,
    )
    .replace(/(?<=[\w"'] |=)\(/g, "$(");
}
