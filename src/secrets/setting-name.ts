const NAME_BEFORE = /(?<![\w.-])([\w.-]{2,80})\\?["']?[ \t]{0,20}[=:][ \t]{0,20}\\?["']?$/;
const REACH = 130;

/** The name of the setting that a text first gives this value to, as in `NAME=value`. */
export function settingName(value: string, text: string): string | undefined {
  const at = text.indexOf(value);
  if (at < 0) return undefined;
  const before = text.slice(Math.max(0, at - REACH), at).replaceAll("\\n", "\n");
  return NAME_BEFORE.exec(before)?.[1];
}
